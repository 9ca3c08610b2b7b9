#include "desk.hpp"

#include <orrery/scene/json.hpp>

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <span>

namespace manual {
namespace {

std::string shell_word(std::string_view text) {
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return word + '\'';
}

bool lines_fit(std::span<const std::string> shown, std::span<const std::string> printed) {
    if (shown.empty()) return printed.empty();
    if (shown[0] == "...")
        return lines_fit(shown.subspan(1), printed) || (!printed.empty() && lines_fit(shown, printed.subspan(1)));
    return !printed.empty() && shown[0] == printed[0] && lines_fit(shown.subspan(1), printed.subspan(1));
}

/// The command without its comment, and with what it needs to end by itself with no display.
std::string unattended(std::string command) {
    command = command.substr(0, command.find(" #"));
    const bool runs = command.starts_with("orrery run ");
    if (runs && !command.contains("--headless")) command += " --headless";
    if ((runs || command.contains(" serve ")) && !command.contains("--frames") && !command.contains("--replay"))
        command += " --frames 90";
    return command;
}

void type_line(const Desk& desk, const std::string& line) {
    const std::string command = unattended(line);
    if (command.starts_with("./dev ")) {
        // These build and run the tests themselves, so they can only be looked up.
        const std::string verb = command.substr(6, command.find(' ', 6) - 6);
        EXPECT_THAT(desk.succeed(shell_word((root / "dev").string()) + " help"),
                    testing::HasSubstr("\n  " + verb + ' '));
    } else if (command.starts_with("orrery edit ")) {
        EXPECT_THAT(desk.shell(command).output, testing::HasSubstr("cannot open a window")) << command;
    } else if (command.starts_with("orrery diff ")) {
        // Its status is 1 for a difference and for a bad file alike.
        EXPECT_THAT(desk.shell(command).output, testing::Not(testing::HasSubstr("error"))) << command;
    } else {
        EXPECT_THAT(desk.succeed(command), testing::Not(testing::HasSubstr("warning:"))) << command;
    }
}

} // namespace

Desk::Desk() {
    namespace fs = std::filesystem;
    fs::copy(root / "docs/tests/props", path, fs::copy_options::recursive);
    for (const char* games : {"examples", "samples"}) fs::create_directory_symlink(root / games, path / games);
    const fs::path assets = root / "examples/gallery/assets";
    for (const char* image : {"hero.png", "cave.png"}) fs::copy(assets / "art/ground.png", path / "harbour" / image);
    write("harbour/sounds/water.ogg", text_of(assets / "sounds/fire.ogg"));
}

Ran Desk::shell(const std::string& command) const {
    const std::string folder = shell_word(path.string());
    const std::string line = "cd " + folder + " && env -i HOME=" + folder +
                             " ORRERY_BUILD=" + shell_word(ORRERY_BUILD) + " PATH=" + shell_word(ORRERY_PATH) +
                             ":\"$PATH\" sh -c " + shell_word(command) + " </dev/null >.output 2>&1";
    const int status =
        std::system(line.c_str()); // NOLINT(bugprone-command-processor): the manual's lines are for a shell
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".output")};
}

std::string Desk::succeed(const std::string& command) const {
    const Ran ran = shell(command);
    EXPECT_EQ(ran.status, 0) << command << '\n' << ran.output;
    return ran.output;
}

orrery::reflect::Value Desk::play(const std::string& arguments) const {
    succeed("orrery run --headless --strict --dump .dump " + arguments);
    return parsed(read(".dump"));
}

void Desk::type(const Block& block) const {
    SCOPED_TRACE(block.place);
    if (block.language == "sh") {
        for (const std::string& line : lines_of(block.text)) type_line(*this, line);
        return;
    }
    ASSERT_TRUE(block.text.starts_with("$ ")) << "a console block is one command, and what it prints";
    const std::size_t end = block.text.find('\n');
    const std::string printed = succeed(block.text.substr(2, end - 2));
    EXPECT_TRUE(shows(block.text.substr(end + 1), printed)) << "it prints:\n" << printed;
}

orrery::reflect::Value parsed(const std::string& text) {
    const auto document = orrery::JsonDocument::parse(text, "json");
    if (!document) {
        ADD_FAILURE() << document.error().text();
        return {};
    }
    orrery::Diagnostics problems;
    orrery::reflect::Value value = document->read(problems);
    EXPECT_TRUE(problems.empty()) << text;
    return value;
}

orrery::reflect::Value components_of(const orrery::reflect::Value& dump, std::string_view name) {
    for (const orrery::reflect::Value& entity : dump["entities"].items())
        if (entity["name"] == name) return entity["components"];
    return {};
}

bool shows(const std::string& shown, const std::string& printed) {
    return lines_fit(lines_of(shown), lines_of(printed));
}

} // namespace manual
