#include "commands.hpp"

#include <orrery/app/log.hpp>
#include <orrery/assets.hpp>
#include <orrery/scene/project.hpp>

#include <algorithm>
#include <tuple>

namespace orrery::cli {
namespace {

/// Adds what the systems that run after a load have to say of the scene, as physics has of a collider of no size.
void try_loading(App& app, const std::string& path, Diagnostics& diagnostics) {
    struct Listening {
        log::Sink before;
        ~Listening() { log::set_sink(std::move(before)); }
    };
    const Listening listening{log::set_sink([&](log::Level level, std::string_view line) {
        if (level == log::Level::Info) return;
        diagnostics.push_back({.severity = level == log::Level::Error ? Severity::Error : Severity::Warning,
                               .file = path,
                               .message = std::string(line.substr(line.find(": ") + 2))});
    })};
    std::ignore = load_game(app, path); // its own problems are listed already
}

} // namespace

void print_briefly(const Diagnostics& diagnostics, const Console& console, std::string_view advice) {
    // Counted apart, so that no number of warnings hides an error.
    std::size_t errors = 0, warnings = 0, left_out = 0;
    for (const Diagnostic& diagnostic : diagnostics) {
        if (++(diagnostic.severity == Severity::Error ? errors : warnings) <= 100)
            console.err << diagnostic.text() + '\n';
        else
            ++left_out;
    }
    if (left_out != 0) console.err << "and " << left_out << " more" << advice << '\n';
}

int check(App& app, const std::string& path, const Console& console) {
    const Assets* const assets = app.world().try_resource<Assets>();
    const AssetCheck check_file = assets ? std::bind_front(&Assets::check, assets) : AssetCheck();
    Diagnostics diagnostics = path.empty() ? Diagnostics() : check_game(app, path, check_file);
    try {
        app.world().build();
        if (!path.empty() && !path.ends_with(".prefab") && !has_errors(diagnostics))
            try_loading(app, path, diagnostics);
    } catch (const Error& error) {
        diagnostics.push_back({.file = path, .message = error.what()});
    }
    for (const Diagnostic& diagnostic : diagnostics) console.err << diagnostic.text() + '\n';

    const std::size_t errors = std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity);
    console.out << counted(errors, "error", "errors") << ", "
                << counted(diagnostics.size() - errors, "warning", "warnings") << '\n';
    return diagnostics.empty() ? exit_done : exit_failed;
}

} // namespace orrery::cli
