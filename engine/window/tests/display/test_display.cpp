#include "test_display.hpp"

#include <xcb/xcb.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <sstream>
#include <stdexcept>

namespace {

template <class Reply>
auto owned(Reply* reply) {
    return std::unique_ptr<Reply, decltype([](Reply* done) { std::free(done); })>(reply);
}

/// The line that is only a number, among the server's other remarks.
std::string display_number(const std::string& output) {
    std::istringstream lines(output);
    for (std::string line; std::getline(lines, line) && !lines.eof();)
        if (!line.empty() && line.find_first_not_of("0123456789") == std::string::npos) return line;
    return {};
}

} // namespace

int Shown::count(const std::function<bool(Pixel)>& wanted) const {
    return static_cast<int>(std::ranges::count_if(pixels, wanted));
}

bool TestDisplay::available() {
    return is_installed("Xvfb") && is_installed("xdotool");
}

// The server picks the display, and writes its number once it is ready.
TestDisplay::TestDisplay(int width, int height)
    : server_({"Xvfb", "-displayfd", "1", "-screen", "0", std::to_string(width) + 'x' + std::to_string(height) + "x24",
               "-nolisten", "tcp", "-noreset", "-extension", "GLX"}) {
    std::string number;
    if (!eventually([&] { return !(number = display_number(server_.output())).empty() || server_.status(); }) ||
        number.empty())
        throw std::runtime_error("Xvfb did not start: " + server_.output());
    const std::string name = ':' + number;
    connection_ = xcb_connect(name.c_str(), nullptr);
    if (xcb_connection_has_error(connection_)) {
        xcb_disconnect(connection_);
        throw std::runtime_error("cannot connect to Xvfb on " + name);
    }
    if (const char* former = std::getenv("DISPLAY")) former_display_ = former;
    setenv("DISPLAY", name.c_str(), 1);
    setenv("ALSOFT_DRIVERS", "null", 1); // a game on it is heard by nobody, as it is seen by nobody
}

TestDisplay::~TestDisplay() {
    xcb_disconnect(connection_);
    if (former_display_)
        setenv("DISPLAY", former_display_->c_str(), 1);
    else
        unsetenv("DISPLAY");
}

std::string TestDisplay::xdotool(const std::string& arguments) const {
    std::vector<std::string> command{"xdotool"};
    std::istringstream words(arguments);
    for (std::string word; words >> word;) command.push_back(word);
    Child tool(command);
    if (tool.wait() != 0) throw std::runtime_error("xdotool " + arguments + ": " + tool.output());
    sync();
    return tool.output();
}

TestDisplay::Id TestDisplay::find(const std::string& title) const {
    xcb_connection_t* const c = connection_;
    const auto tree = owned(xcb_query_tree_reply(c, xcb_query_tree(c, root()), nullptr));
    for (int i = 0; tree && i < xcb_query_tree_children_length(tree.get()); ++i) {
        const Id window = xcb_query_tree_children(tree.get())[i];
        const auto state = owned(xcb_get_window_attributes_reply(c, xcb_get_window_attributes(c, window), nullptr));
        const auto name = owned(xcb_get_property_reply(
            c, xcb_get_property(c, 0, window, atom("_NET_WM_NAME"), XCB_GET_PROPERTY_TYPE_ANY, 0, 256), nullptr));
        if (state && name && state->map_state == XCB_MAP_STATE_VIEWABLE &&
            title == std::string_view(static_cast<const char*>(xcb_get_property_value(name.get())),
                                      xcb_get_property_value_length(name.get())))
            return window;
    }
    return 0;
}

Shown TestDisplay::look_at(Id window) const {
    xcb_connection_t* const c = connection_;
    const auto size = owned(xcb_get_geometry_reply(c, xcb_get_geometry(c, window), nullptr));
    if (!size) return {};
    const auto image = owned(xcb_get_image_reply(
        c, xcb_get_image(c, XCB_IMAGE_FORMAT_Z_PIXMAP, window, 0, 0, size->width, size->height, ~0U), nullptr));
    if (!image) return {};
    Shown shown{size->width, size->height, {}};
    const std::uint8_t* const bytes = xcb_get_image_data(image.get());
    for (int i = 0; i < xcb_get_image_data_length(image.get()); i += 4)
        shown.pixels.push_back({bytes[i + 2], bytes[i + 1], bytes[i]});
    return shown;
}

void TestDisplay::ask_to_close(Id window) const {
    xcb_client_message_event_t message{
        .response_type = XCB_CLIENT_MESSAGE, .format = 32, .window = window, .type = atom("WM_PROTOCOLS")};
    message.data.data32[0] = atom("WM_DELETE_WINDOW");
    xcb_send_event(connection_, 0, window, XCB_EVENT_MASK_NO_EVENT, reinterpret_cast<const char*>(&message));
    sync();
}

void TestDisplay::minimise(Id window, bool minimised) const {
    constexpr std::uint32_t normal = 1, iconic = 3;
    const std::uint32_t state[] = {minimised ? iconic : normal, XCB_NONE};
    xcb_change_property(connection_, XCB_PROP_MODE_REPLACE, window, atom("WM_STATE"), atom("WM_STATE"), 32, 2, state);
    (minimised ? xcb_unmap_window : xcb_map_window)(connection_, window);
    sync();
}

void TestDisplay::focus(Id window) const {
    xcb_set_input_focus(connection_, XCB_INPUT_FOCUS_NONE, window, XCB_CURRENT_TIME);
    sync();
}

void TestDisplay::set_dots_per_inch(int dots) const {
    const std::string setting = "Xft.dpi: " + std::to_string(dots) + '\n';
    xcb_change_property(connection_, XCB_PROP_MODE_REPLACE, root(), XCB_ATOM_RESOURCE_MANAGER, XCB_ATOM_STRING, 8,
                        static_cast<std::uint32_t>(setting.size()), setting.data());
    sync();
}

std::uint32_t TestDisplay::atom(const std::string& name) const {
    const auto asked = xcb_intern_atom(connection_, 0, static_cast<std::uint16_t>(name.size()), name.data());
    const auto reply = owned(xcb_intern_atom_reply(connection_, asked, nullptr));
    if (!reply) throw std::runtime_error("Xvfb has gone: " + server_.output());
    return reply->atom;
}

TestDisplay::Id TestDisplay::root() const {
    return xcb_setup_roots_iterator(xcb_get_setup(connection_)).data->root;
}

void TestDisplay::sync() const {
    atom("WM_STATE");
}
