#include "commands.hpp"
#include "listings/listings.hpp"
#include "print_briefly.hpp"

#include <orrery/reflect/parse_number.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/project.hpp>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <ranges>

namespace orrery::cli {
namespace {

// Numbers are parsed here because CLI11 reads 010 as eight and follows the locale.
template <class Number, class Target>
CLI::Option* add_number(CLI::App& command, const std::string& flag, Target& target, Number min, Number max,
                        const std::string& expected, const std::string& help) {
    const auto parse = [=, &target](const std::string& text) {
        const std::optional<Number> number = reflect::parse_number<Number>(text);
        if (!number || !(*number >= min && *number <= max))
            throw UsageError(flag + ": expected " + expected + ", found " + reflect::quote(text));
        const Number value = *number; // some targets are optional, and some not
        target = value;
    };
    return command.add_option_function<std::string>(flag, parse, help)
        ->type_name(std::is_integral_v<Number> ? "N" : "S");
}

CLI::Option* add_file(CLI::App& command, const std::string& name, std::string& target, const std::string& help) {
    const auto named = [](const std::string& text) { return std::string(text.empty() ? "the name is empty" : ""); };
    return command.add_option(name, target, help)->check(named)->type_name(name.starts_with('-') ? "FILE" : "");
}

CLI::Option* add_path(CLI::App& command, std::string& path) {
    return add_file(command, "PATH", path, "A project folder or a .scene file");
}

ScreenSize parse_size(std::string_view text) {
    const auto side = [text](std::string_view digits) {
        const std::uint32_t pixels = reflect::parse_number<std::uint32_t>(digits).value_or(0);
        if (pixels < 1 || pixels > max_screen_side)
            throw UsageError("--size: expected WIDTHxHEIGHT such as 1280x720, each from 1 to the limit of " +
                             std::to_string(max_screen_side) + ", found " + reflect::quote(text));
        return pixels;
    };
    const std::size_t cross = std::min(text.find_first_of("xX"), text.size());
    return {side(text.substr(0, cross)), side(text.substr(std::min(cross + 1, text.size())))};
}

// A program with no desktop knows these too, so that it can say why it refuses them.
void add_desktop_options(CLI::App& command, RunOptions& options, bool offered) {
    CLI::Option* const file = add_file(command, "--screenshot", options.screenshot, "Write the last frame as a PNG");
    CLI::Option* const size = command.add_option_function<std::string>(
        "--size", [&options](const std::string& text) { options.size = parse_size(text); },
        "Of the window and the screenshot (default: the project's)");
    size->type_name("WxH");
    CLI::Option* const mix =
        add_file(command, "--audio-out", options.audio_out, "Write the mix of the whole run as a WAV");
    if (offered) return;
    for (CLI::Option* const option : {file, size, mix}) option->group("");
}

void add_pace_options(CLI::App& command, RunOptions& options) {
    add_number<double>(command, "--rate", options.rate, min_tick_rate, max_tick_rate,
                       "ticks a second from " + reflect::number_text(min_tick_rate) + " to " +
                           reflect::number_text(max_tick_rate),
                       "Ticks a second (default: 60)")
        ->type_name("HZ");
    add_number<double>(command, "--status", options.status_interval, 0, 1e9, "seconds from 0 to 1e9",
                       "Print a status line every S seconds, or with 0 never (default: 5)");
    add_number<double>(command, "--save-every", options.save_every, 0.001, 1e9, "seconds from 0.001 to 1e9",
                       "Also write --save every S real seconds");
}

void add_run_options(CLI::App& command, const Program& program, RunOptions& options, bool real_time) {
    add_path(command, options.path)->required(!program.path);
    if (real_time) add_pace_options(command, options);
    command.add_flag("--headless", options.headless,
                     real_time ? "Changes nothing: a server is always headless"
                               : "No window or sound, and as fast as possible");
    add_number<std::uint64_t>(command, "--frames", options.frames, 0, UINT64_MAX, "a whole number of at least 0",
                              "Stop after N frames; without it, when closed or at SIGINT or SIGTERM");
    add_number<double>(command, "--dt", options.dt, 0, 1e9, "seconds from 0 to 1e9, such as 0.02",
                       std::string("Each frame lasts S simulated seconds (default: ") +
                           (real_time ? "1/HZ)" : "real time, or headless 1/60)"));
    add_number<unsigned>(command, "--threads", options.threads, 1, max_threads,
                         "a whole number from 1 to the limit of " + std::to_string(max_threads),
                         "Threads in all (default: the cores)");
    add_number<std::uint64_t>(command, "--seed", options.seed, 0, UINT64_MAX, "a whole number from 0 to 2^64 - 1",
                              "The random seed (default: 0)");
    command.add_option("--disable", options.disabled, "Switch a system off; may be repeated")
        ->allow_extra_args(false)
        ->type_name("SYSTEM");
    command.add_flag("--strict", options.strict, "Treat warnings as errors");
    command.add_flag("--debug", options.debug, "Start with the debug overlay and wireframes on");
    add_file(command, "--input", options.input, "Play an input script");
    add_file(command, "--data", options.data_folder, "Keep the game's saved data here, and not in the player's folder")
        ->type_name("DIR");
    add_file(command, "--dump", options.dump, "Write the final state as JSON; - is standard output");
    add_file(command, "--trace", options.trace, "Write each system's time on each thread as a Chrome trace");
    add_file(command, "--save", options.save, "Write a snapshot at the end");
    add_file(command, "--load", options.load, "Go on from a snapshot");
    add_file(command, "--record", options.record, "Write each frame's input, length and hash");
    add_file(command, "--replay", options.replay, "Play a recording again, and fail at the first frame that differs");
    add_desktop_options(command, options, program.desktop != nullptr);
}

void add_explain_options(CLI::App& command, const Program& program, RunOptions& options, Question& question) {
    CLI::Option* const entity =
        add_file(command, "--entity", question.entity, "Who spawned, changed and despawned it; a name or an id");
    entity->type_name("NAME");
    add_file(command, "--component", question.component, "Only this one, field by field")
        ->type_name("KEY")
        ->needs(entity);
    add_file(command, "--system", question.system, "Why it ran or not, and whether it reaches the entity")
        ->type_name("NAME");

    // Of the options of `run`, those that decide what happens.
    const std::size_t own = command.get_options().size();
    add_run_options(command, program, options, false);
    constexpr std::string_view kept[] = {"PATH",    "--frames", "--dt",   "--threads", "--seed",  "--disable",
                                         "--debug", "--input",  "--data", "--load",    "--replay"};
    for (CLI::Option* const option : command.get_options() | std::views::drop(own))
        if (!std::ranges::contains(kept, option->get_name())) command.remove_option(option);
    command.get_option("--frames")->description("Run N frames first; with --replay, all of them unless told");
}

/// A lone `-` and a negative number are values.
bool is_flag(std::string_view word) {
    return word.size() > 1 && word[0] == '-' && !std::string_view("0123456789.").contains(word[1]);
}

[[noreturn]] void refuse_flag(const std::string& option, const std::string& flag) {
    throw UsageError(option + ": expected a value, found the option " + reflect::quote(flag) +
                     "; a value that starts with a dash is written " + option + "=VALUE");
}

// CLI11 takes the next word as an option's value whatever it is, even after `--dump=`.
void require_values(CLI::App& parser, std::span<const std::string> arguments) {
    CLI::App* command = &parser;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string& word = arguments[i];
        if (const std::vector<CLI::App*> choices = command->get_subcommands({}); !choices.empty()) {
            for (CLI::App* const each : choices)
                if (each->get_name() == word) command = each;
            continue;
        }
        if (word == "--") return;
        const std::string name = word.substr(0, word.find('='));
        const CLI::Option* const option = is_flag(name) ? command->get_option_no_throw(name) : nullptr;
        if (!option || option->get_items_expected_min() == 0) continue;
        if (word == name + '=') throw UsageError(name + ": the value is empty");
        if (word == name && i + 1 < arguments.size() && is_flag(arguments[i + 1])) refuse_flag(name, arguments[i + 1]);
    }
}

// CLI11 reports what is missing before what it does not know, which hides a misspelling behind its consequence.
std::string complaint_about(CLI::App& parser, const CLI::ParseError& error) {
    const std::vector<std::string> extras = parser.remaining(true);
    if (extras.empty()) return error.what();
    CLI::App* last = &parser;
    while (!last->get_subcommands().empty()) last = last->get_subcommands().front();
    const bool chosen = last->get_subcommands({}).empty();
    std::vector<std::string> names;
    for (const CLI::Option* option : last->get_options())
        if (option->nonpositional()) names.push_back(option->get_name());
    for (const CLI::App* command : last->get_subcommands({})) names.push_back(command->get_name());
    const std::string& word = extras.front();
    const char* const what = word.starts_with('-') ? "unknown option "
                             : chosen              ? "unexpected argument "
                                                   : "unknown command ";
    return what + reflect::quote(word) +
           reflect::suggestion(word, std::vector<std::string_view>(names.begin(), names.end()));
}

/// A game's own program plays it unless told otherwise.
std::vector<std::string> with_command(const Program& program, std::span<const std::string> arguments) {
    constexpr std::string_view general[] = {"-h", "--help", "--version"};
    std::vector<std::string> all(arguments.begin(), arguments.end());
    if (program.path && (all.empty() || (is_flag(all[0]) && !std::ranges::contains(general, all[0]))))
        all.insert(all.begin(), "run");
    return all;
}

int parse_and_dispatch(const Program& program, std::span<const std::string> arguments, const Console& console) {
    CLI::App parser("Runs, checks and explains games made with Orrery.", program.name);
    parser.set_version_flag("--version", program.name + " " + program.version);
    parser.require_subcommand(1);

    RunOptions options{.path = program.path.value_or("")};
    CLI::App& run_command = *parser.add_subcommand("run", "Play a project or a scene");
    add_run_options(run_command, program, options, false);
    CLI::App& serve_command = *parser.add_subcommand("serve", "Run headless in real time, until SIGINT or SIGTERM");
    add_run_options(serve_command, program, options, true);

    Question question;
    CLI::App& explain_command =
        *parser.add_subcommand("explain", "Say who changed an entity, or why a system did not run");
    add_explain_options(explain_command, program, options, question);

    std::string path = options.path;
    CLI::App& check_command = *parser.add_subcommand("check", "Report every problem without running");
    add_path(check_command, path)->required(!program.path);

    CLI::App* const edit_command = program.editor ? parser.add_subcommand("edit", "Open the editor") : nullptr;
    if (edit_command) add_file(*edit_command, "PATH", path, "A project folder, a scene or a prefab; or a new one");

    CLI::App& systems = *parser.add_subcommand("systems", "List the pipeline in order, with its sync points");
    add_path(systems, path);
    CLI::Option* const json = systems.add_flag("--json", "As JSON");
    const CLI::Option* const dot = systems.add_flag("--dot", "As a Graphviz graph")->excludes(json);

    CLI::App& components = *parser.add_subcommand("components", "Print the component reference");
    add_path(components, path);
    CLI::Option* const markdown = components.add_flag("--markdown", "As Markdown");
    const CLI::Option* const schema =
        components.add_flag("--schema", "As a JSON Schema for scene files")->excludes(markdown);

    CLI::App& commands = *parser.add_subcommand("commands", "Print the reference of script commands, as Markdown");
    add_path(commands, path);

    std::string file;
    CLI::App& definitions = *parser.add_subcommand("definitions", "Write the files that code editors complete from");
    add_path(definitions, path)->required(!program.path);
    add_file(definitions, "--out", file, "The folder for them (default: definitions, in the project)")
        ->type_name("DIR");

    CLI::App& inspect_command = *parser.add_subcommand("inspect", "Print the facts of a game's file as JSON");
    add_file(inspect_command, "FILE", file, "A model, image, map or sound")->required();

    std::string other_file;
    CLI::App& diff_command =
        *parser.add_subcommand("diff", "List the entities and fields in which two snapshots differ");
    add_file(diff_command, "A", file, "A snapshot")->required();
    add_file(diff_command, "B", other_file, "Another")->required();

    CLI::App& build_command = *parser.add_subcommand("build", "Compile a project's packages");
    add_file(build_command, "PATH", path, "A project folder, or one package's")->required(!program.path);
    const CLI::Option* const test = build_command.add_flag("--test", "Also build and run the packages' tests");

    PackOptions packing;
    CLI::App& pack_command = *parser.add_subcommand("pack", "Make a folder that players run with nothing installed");
    add_path(pack_command, path)->required(!program.path);
    add_file(pack_command, "--out", packing.out, "A new folder, or an earlier pack to replace")
        ->type_name("DIR")
        ->required();
    pack_command
        .add_option("--exclude", packing.excluded, "Leave out the files or folders that match; may be repeated")
        ->allow_extra_args(false)
        ->type_name("PATTERN");
    pack_command.add_flag("--no-software-driver", packing.without_software_driver,
                          "Leave out the driver that draws with no GPU, which is most of the size");

    CLI::App& new_command = *parser.add_subcommand("new", "Start something in a new folder");
    new_command.require_subcommand(1);
    CLI::App& game_command = *new_command.add_subcommand("game", "A game that plays at once");
    add_file(game_command, "DIR", file, "The folder to make")->required();
    std::string language = "lua";
    game_command.add_option("--language", language, "lua (the default) or javascript")->type_name("NAME");
    std::string name;
    CLI::App& package_command = *new_command.add_subcommand("package", "A native package, with a test");
    add_file(package_command, "DIR", file, "The folder to make")->required();
    add_file(package_command, "--name", name, "The package's name (default: from the folder's)")->type_name("NAME");

    require_values(parser, arguments);
    try {
        parser.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::Success& request) {
        return parser.exit(request, console.out, console.err);
    } catch (const CLI::ParseError& error) {
        if (!arguments.empty()) throw UsageError(complaint_about(parser, error));
        const std::vector<CLI::App*> all = parser.get_subcommands({});
        std::string names;
        for (const CLI::App* command : all)
            names += (names.empty() ? "" : command == all.back() ? " or " : ", ") + command->get_name();
        throw UsageError("name a command: " + names);
    }

    if (inspect_command) return inspect(program.desktop, file, console);
    if (diff_command) return diff(file, other_file, console);
    if (package_command) return new_package(file, name, console);
    if (edit_command && *edit_command) {
        program.editor(program.game, path);
        return exit_done;
    }
    App app;
    if (program.game) app.import(program.game);
    if (build_command) return build(app, path, test->count() != 0, console);
    if (pack_command) return pack(app, program, path, packing, console);
    if (game_command) return new_game(app, file, language, console);
    options.real_time = serve_command.parsed();
    if (run_command || serve_command) return run(app, program.desktop, options, console);
    if (explain_command) return explain(app, options, question, console);
    if (check_command) return check(app, program.desktop, path, console);
    if (!path.empty()) {
        const LoadResult loaded = load_game(app, path);
        print_briefly(loaded.diagnostics, console);
        if (!loaded) return exit_failed;
    }
    if (definitions) return write_definitions(app, path, file, console);
    if (commands)
        console.out << commands_markdown(app);
    else if (systems)
        console.out << (*json ? systems_json : *dot ? systems_dot : systems_text)(app);
    else if (*schema)
        console.out << scene_schema(app.catalog());
    else
        console.out << (*markdown ? components_markdown : components_text)(app);
    return exit_done;
}

} // namespace

int execute(const Program& program, std::span<const std::string> arguments, const Console& console) {
    const auto complain = [&](std::string_view message) {
        console.err << program.name << ": error: " << reflect::printable(message) << '\n';
    };
    try {
        const int status = parse_and_dispatch(program, with_command(program, arguments), console);
        if (console.out.flush()) return status;
        complain("cannot write to standard output");
    } catch (const UsageError& error) {
        complain(error.what());
        console.err << "See `" << program.name << " --help`, or --help after a command.\n";
        return exit_usage;
    } catch (const std::bad_alloc&) {
        complain("out of memory");
    } catch (const std::exception& error) {
        complain(error.what());
    }
    return exit_failed;
}

} // namespace orrery::cli
