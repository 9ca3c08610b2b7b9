#include "library.hpp"

#include <orrery/ecs/error.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/window.hpp>

// clang-format off
#include <vulkan/vulkan_core.h> // before GLFW's header, which then declares what makes a surface
#include "gamepads.hpp"
#include "keys.hpp"
// clang-format on

#include <algorithm>
#include <cmath>
#include <utility>

namespace orrery {

using window::Library;

struct Window::State {
    struct Destroy {
        void operator()(GLFWwindow* window) const { glfwDestroyWindow(window); }
    };
    struct Point {
        double x = 0, y = 0;
    };
    struct Frame {
        int x, y, width, height;
    };

    static State& of(GLFWwindow* window) { return *static_cast<State*>(glfwGetWindowUserPointer(window)); }

    void listen();
    void on_key(std::optional<Key> key, int action);
    void on_cursor(Point to);
    void report_mouse();
    void report_size();
    /// Takes the cursor's place as it is now, so that getting there is no movement.
    void find_cursor();

    Library library;
    std::vector<InputEvent> events;
    window::Gamepads gamepads;
    int width = 0, pixel_width = 0, pixel_height = 0;
    float scale = 1;
    ScreenSize asked;
    std::optional<ScreenSize> reported;
    bool iconified = false, focused = true, locked = false;
    /// While it fills the screen, where it was before.
    std::optional<Frame> windowed;

    /// In GLFW's units, which are the display's pixels on X11 and scaled ones on Wayland.
    Point cursor, moved;
    bool cursor_is_news = false;
    /// The next position follows a jump; the movements of the next poll do.
    bool entered = false, warped = false;

    // Last, so that it goes first: it may call back as it does.
    std::unique_ptr<GLFWwindow, Destroy> handle;
};

void Window::State::listen() {
    GLFWwindow* const self = handle.get();
    glfwSetWindowUserPointer(self, this);
    glfwSetKeyCallback(self, [](GLFWwindow* window, int code, int, int action, int) {
        of(window).on_key(window::keyboard_key(code), action);
    });
    glfwSetMouseButtonCallback(self, [](GLFWwindow* window, int button, int action, int) {
        of(window).on_key(window::mouse_key(button), action);
    });
    glfwSetScrollCallback(self, [](GLFWwindow* window, double, double up) {
        if (up != 0) of(window).events.push_back(InputEvent::scroll(static_cast<float>(up)));
    });
    glfwSetCursorPosCallback(self, [](GLFWwindow* window, double x, double y) { of(window).on_cursor({x, y}); });
    glfwSetCursorEnterCallback(self, [](GLFWwindow* window, int inside) { of(window).entered = inside != 0; });
    glfwSetWindowFocusCallback(self, [](GLFWwindow* window, int gained) {
        State& state = of(window);
        state.focused = gained != 0;
        state.events.push_back(InputEvent::focus(state.focused));
    });
    glfwSetWindowIconifyCallback(self, [](GLFWwindow* window, int now) { of(window).iconified = now != 0; });
    glfwSetWindowSizeCallback(self, [](GLFWwindow* window, int now, int) { of(window).width = now; });
    glfwSetFramebufferSizeCallback(self, [](GLFWwindow* window, int across, int down) {
        of(window).pixel_width = across;
        of(window).pixel_height = down;
    });
    glfwSetWindowContentScaleCallback(self, [](GLFWwindow* window, float now, float) { of(window).scale = now; });

    // Asking is a round trip to the display, so from here on the callbacks keep these.
    glfwGetWindowSize(self, &width, nullptr);
    glfwGetFramebufferSize(self, &pixel_width, &pixel_height);
    glfwGetWindowContentScale(self, &scale, nullptr);
    find_cursor();
}

void Window::State::on_key(std::optional<Key> key, int action) {
    if (key && action != GLFW_REPEAT)
        events.push_back(action == GLFW_PRESS ? InputEvent::key_down(*key) : InputEvent::key_up(*key));
}

void Window::State::on_cursor(Point to) {
    if (!std::exchange(entered, false)) moved = {moved.x + to.x - cursor.x, moved.y + to.y - cursor.y};
    cursor = to;
    cursor_is_news = true;
}

void Window::State::find_cursor() {
    glfwGetCursorPos(handle.get(), &cursor.x, &cursor.y);
    cursor_is_news = true;
}

// A mouse reports up to 8,000 times a second, and a frame needs only the sum.
void Window::State::report_mouse() {
    const double unit = locked || width <= 0 || !(scale > 0) ? 1 : pixel_width / (width * static_cast<double>(scale));
    const auto scaled = [unit](double length) { return static_cast<float>(length * unit); };
    if (!warped && (moved.x != 0 || moved.y != 0))
        events.push_back(InputEvent::mouse_move(scaled(moved.x), scaled(moved.y)));
    if (cursor_is_news && !locked) events.push_back(InputEvent::mouse_position(scaled(cursor.x), scaled(cursor.y)));
    moved = {};
    cursor_is_news = entered = warped = false;
}

void Window::State::report_size() {
    if (pixel_width <= 0 || pixel_height <= 0) return;
    const auto unscaled = [factor = scale > 0 ? scale : 1](int pixels, std::uint32_t wanted) {
        // Scaling by a fraction loses part of a pixel, which must not change the size that the game asked for.
        if (std::abs(static_cast<float>(wanted) * factor - static_cast<float>(pixels)) < 1) return wanted;
        return static_cast<std::uint32_t>(
            std::clamp<long>(std::lround(static_cast<float>(pixels) / factor), 1, max_screen_side));
    };
    const ScreenSize now{unscaled(pixel_width, asked.width), unscaled(pixel_height, asked.height)};
    if (std::exchange(reported, now) != now) events.push_back(InputEvent::resize(now));
}

Window::Window(std::string_view title, ScreenSize size) {
    for (const std::uint32_t side : {size.width, size.height})
        if (side < 1 || side > max_screen_side)
            throw Error("a window's sides must be from 1 to " + std::to_string(max_screen_side) + " pixels, not " +
                        std::to_string(side));
    state_ = std::make_unique<State>();
    state_->asked = size;
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    state_->handle.reset(glfwCreateWindow(static_cast<int>(size.width), static_cast<int>(size.height),
                                          reflect::printable(title).c_str(), nullptr, nullptr));
    if (!state_->handle) throw Error("cannot open a window: " + Library::last_error());
    state_->listen();
    // It has an effect only while the cursor is locked.
    if (glfwRawMouseMotionSupported()) glfwSetInputMode(state_->handle.get(), GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
}

Window::~Window() = default;

std::span<const InputEvent> Window::poll(double patience) {
    State& state = *state_;
    state.events.clear();
    if (patience > 0)
        glfwWaitEventsTimeout(patience);
    else
        glfwPollEvents();
    state.report_size();
    state.report_mouse();
    // Gamepads reach every program, whichever has the focus. Losing that has released them in Input already.
    if (std::ranges::contains(state.events, InputEvent::focus(false))) state.gamepads = {};
    if (state.focused) state.gamepads.poll(state.events);
    return state.events;
}

bool Window::closed() const {
    return glfwWindowShouldClose(state_->handle.get()) != 0;
}

bool Window::lost() {
    Library::window_was_missing();
    glfwGetWindowAttrib(state_->handle.get(), GLFW_VISIBLE);
    return Library::window_was_missing();
}

bool Window::minimised() const {
    return state_->iconified || state_->pixel_width <= 0 || state_->pixel_height <= 0;
}

ScreenSize Window::framebuffer() const {
    return {static_cast<std::uint32_t>(state_->pixel_width), static_cast<std::uint32_t>(state_->pixel_height)};
}

float Window::scale() const {
    return state_->scale > 0 ? state_->scale : 1;
}

void Window::lock_cursor(bool locked) {
    if (std::exchange(state_->locked, locked) == locked) return;
    glfwSetInputMode(state_->handle.get(), GLFW_CURSOR, locked ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    // GLFW has moved the cursor, and reports from before that may still be waiting.
    state_->find_cursor();
    state_->warped = true;
}

void Window::set_fullscreen(bool on) {
    State& state = *state_;
    GLFWwindow* const self = state.handle.get();
    if (on == state.windowed.has_value()) return;
    if (state.windowed) {
        const auto [x, y, width, height] = *state.windowed;
        state.windowed.reset();
        return glfwSetWindowMonitor(self, nullptr, x, y, width, height, GLFW_DONT_CARE);
    }
    GLFWmonitor* const monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode* const mode = monitor ? glfwGetVideoMode(monitor) : nullptr;
    if (!mode) return;
    State::Frame frame{};
    glfwGetWindowPos(self, &frame.x, &frame.y);
    glfwGetWindowSize(self, &frame.width, &frame.height);
    state.windowed = frame;
    glfwSetWindowMonitor(self, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

void Window::set_title(std::string_view title) {
    glfwSetWindowTitle(state_->handle.get(), reflect::printable(title).c_str());
}

void Window::stay_open() {
    glfwSetWindowShouldClose(state_->handle.get(), GLFW_FALSE);
}

void* Window::glfw_handle() const {
    return state_->handle.get();
}

std::vector<std::string> Window::vulkan_extensions() const {
    std::uint32_t count = 0;
    const char* const* const names = glfwGetRequiredInstanceExtensions(&count);
    if (!names) throw Error("cannot draw in a window: there is no Vulkan device or driver for this display");
    return {names, names + count};
}

void* Window::create_vulkan_surface(void* instance) const {
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    if (glfwCreateWindowSurface(static_cast<VkInstance>(instance), state_->handle.get(), nullptr, &surface) !=
        VK_SUCCESS)
        throw Error("cannot draw in a window: " + Library::last_error());
    return surface;
}

} // namespace orrery
