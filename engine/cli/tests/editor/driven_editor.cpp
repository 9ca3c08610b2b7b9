#include "driven_editor.hpp"

#include <format>
#include <ranges>

namespace {

constexpr int window_width = 1280, window_height = 720;

std::vector<std::string> at_home(const std::filesystem::path& home, std::vector<std::string> variables) {
    variables.insert(variables.end(), {"ORRERY_SOFTWARE=1", "ORRERY_EDITOR_MARKS=" + (home / "marks").string(),
                                       "XDG_CONFIG_HOME=" + home.string(), "XDG_STATE_HOME=" + home.string(),
                                       "XDG_DATA_HOME=" + home.string()});
    return variables;
}

} // namespace

DrivenEditor::DrivenEditor(const std::filesystem::path& path, std::vector<std::string> variables)
    : display_(1600, 900),
      program_({ORRERY_PROGRAM, "edit", path.string()}, at_home(home_.path, std::move(variables))) {
    if (!eventually([this] { return shows("idle") || program_.status(); }) || program_.status())
        fail("the editor did not open");
    window_ = static_cast<TestDisplay::Id>(std::stoul(display_.xdotool("search --onlyvisible --name Orrery")));
    display_.focus(window_);
    // A smaller window is quicker to draw without a GPU.
    act(std::format("windowmove {0} 0 0 windowsize {0} {1} {2} mousemove 4 {3}", window_, window_width, window_height,
                    window_height - 4));
}

void DrivenEditor::read_marks() {
    marks_.clear();
    std::istringstream lines(home_.read("marks"));
    Box box;
    for (std::string name; lines >> box.left >> box.top >> box.width >> box.height && getline(lines >> std::ws, name);)
        marks_.emplace(name, box);
}

bool DrivenEditor::shows(const std::string& name) {
    read_marks();
    return marks_.contains(name);
}

std::string DrivenEditor::shown_after(const std::string& prefix) {
    read_marks();
    const auto found = marks_.lower_bound(prefix);
    return found != marks_.end() && found->first.starts_with(prefix) ? found->first.substr(prefix.size()) : "";
}

bool DrivenEditor::gets_title(const std::string& title) {
    return eventually([&] { return display_.find(title) != 0; });
}

// The editor may have drawn the action's frames already, or be in one that began before it. So the mouse is nudged,
// which is sure to bring several more.
void DrivenEditor::act(const std::string& arguments) {
    display_.xdotool(arguments);
    const int drawn = std::stoi(shown_after("frame/"));
    display_.xdotool(std::format("mousemove_relative -- 0 {}", nudge_ = -nudge_));
    const auto done = [&] {
        return std::stoi(shown_after("frame/")) >= drawn + 3 &&
               (marks_.contains("idle") || marks_.contains("play/running"));
    };
    if (!eventually([&] { return program_.status() || done(); })) fail("the editor did not settle after " + arguments);
}

void DrivenEditor::point_at(const std::string& name, double across) {
    if (!shows(name)) fail("the editor does not show " + name);
    const Box box = marks_.at(name);
    act(std::format("mousemove {:.0f} {:.0f}", box.left + 2 + (box.width - 4) * across, box.top + box.height / 2));
}

void DrivenEditor::click(const std::string& name, double across) {
    point_at(name, across);
    act("click 1");
}

void DrivenEditor::right_click(const std::string& name) {
    point_at(name, 0.5);
    act("click 3");
}

void DrivenEditor::press(const std::string& keys) {
    const std::size_t plus = keys.rfind('+');
    if (plus == std::string::npos) return act("key " + keys);
    act(std::format("keydown {0} key {1} keyup {0}", keys.substr(0, plus), keys.substr(plus + 1)));
}

void DrivenEditor::type(const std::string& text) {
    std::string keys;
    for (const char letter : text) keys += std::format(" U{:04X}", static_cast<int>(letter));
    act("key" + keys);
}

void DrivenEditor::fill(const std::string& name, const std::string& text) {
    point_at(name, 0.5);
    act("keydown ctrl click 1 keyup ctrl");
    press("ctrl+a");
    type(text);
    press("Return");
}

void DrivenEditor::close() {
    display_.ask_to_close(window_);
    act("sleep 0");
}

void DrivenEditor::fail(const std::string& problem) {
    std::string names;
    for (const std::string& name : std::views::keys(marks_)) names += "\n  " + name;
    throw std::runtime_error(problem + "\nIt shows:" + names + "\nIt said: " + program_.output());
}
