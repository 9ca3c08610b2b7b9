#include "library.hpp"

#include <orrery/ecs/error.hpp>

#include <GLFW/glfw3.h>
#include <dlfcn.h>

#include <cstdlib>
#include <utility>

namespace orrery::window {
namespace {

bool open = false;
bool window_missing = false;

bool is_set(const char* variable) {
    const char* const value = std::getenv(variable);
    return value && *value;
}

bool connect(int platform) {
    glfwInitHint(GLFW_PLATFORM, platform);
    return glfwInit() == GLFW_TRUE;
}

/// Xlib's XErrorEvent. GLFW opens that library at run time, so a build has no need of its headers.
struct XFault {
    int type;
    void* display;
    unsigned long resource, serial;
    unsigned char code, request, minor_request;
};

// Xlib's own handler ends the process on any refused request, which would lose the game's state. Requests are refused
// in ordinary use: for a window that another program has destroyed, or for the focus of one that was just hidden.
void survive_x_errors() {
    void* const xlib = dlopen("libX11.so.6", RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    if (!xlib) return;
    using Handler = int (*)(void*, XFault*);
    if (const auto set_handler = reinterpret_cast<Handler (*)(Handler)>(dlsym(xlib, "XSetErrorHandler")))
        set_handler([](void*, XFault* fault) {
            constexpr unsigned char bad_window = 3;
            if (fault->code == bad_window) window_missing = true;
            return 0;
        });
    dlclose(xlib);
}

} // namespace

// X11 comes first even on a Wayland desktop, where a program is not told that it is minimised.
Library::Library() {
    if (open) throw Error("cannot open a window: this process has one already");
    std::string cause = "there is no display, as neither DISPLAY nor WAYLAND_DISPLAY is set";
    if (is_set("DISPLAY")) {
        open = connect(GLFW_PLATFORM_X11);
        if (open)
            survive_x_errors();
        else
            cause = last_error();
    }
    if (!open && is_set("WAYLAND_DISPLAY")) {
        open = connect(GLFW_PLATFORM_WAYLAND);
        if (!open) cause = (is_set("DISPLAY") ? cause + "; " : "") + last_error();
    }
    if (!open) throw Error("cannot open a window: " + cause);
}

Library::~Library() {
    glfwTerminate();
    open = false;
}

std::string Library::last_error() {
    const char* text = nullptr;
    glfwGetError(&text);
    return text ? text : "GLFW gives no cause";
}

bool Library::window_was_missing() {
    return std::exchange(window_missing, false);
}

} // namespace orrery::window
