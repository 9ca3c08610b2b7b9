#pragma once

#include "handle.hpp"
#include "language.hpp"

#include <set>

namespace orrery::scripting::js {

/// Works out what went wrong and where, from what was thrown and from the promises that nobody handled.
class Faults {
public:
    explicit Faults(JSContext* context);
    Faults(const Faults&) = delete;
    Faults& operator=(const Faults&) = delete;
    ~Faults();

    /// Only the frames of these files count as places.
    void add_file(const std::string& name) { files_.insert(name); }
    /// The innermost line of a script that is running, from a native function.
    Fault here();
    void note_throw() { last_throw_ = backtrace(); }
    /// Throws a fault that no script's frame leads to.
    void raise(Fault fault);

    /// Ends a call into a script: runs the promises that it left ready, and gives its fault if it has one. What has no
    /// place of its own gets `file` and `line`.
    std::optional<Fault> finish(bool threw, const std::string& file, std::uint32_t line);

private:
    struct Rejection {
        Handle promise, reason;
    };

    static void track(JSContext* context, JSValue promise, JSValue reason, int handled, void* self);
    Handle backtrace();
    Fault place_of(const Handle& error);
    std::string message_of(const Handle& thrown);
    std::string text_of(const Handle& value);

    JSContext* context_;
    std::set<std::string, std::less<>> files_;
    std::vector<Rejection> rejections_;
    Handle last_throw_;
    std::optional<Fault> raised_;
};

} // namespace orrery::scripting::js
