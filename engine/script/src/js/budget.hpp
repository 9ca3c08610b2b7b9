#pragma once

#include "handle.hpp"
#include "watchdog.hpp"

#include <orrery/script/limits.hpp>

#include <string>

namespace orrery::scripting::js {

/// A QuickJS runtime, and the count of what one call into it may still use. No address plays a part, and no clock
/// but the watchdog's.
///
/// QuickJS lets a script catch the end of its memory or stack. So a budget that has ended stays ended until the next
/// `start`, and every call of a function fails meanwhile.
class Budget {
public:
    Budget();
    Budget(const Budget&) = delete;
    Budget& operator=(const Budget&) = delete;

    JSRuntime* runtime() const { return runtime_.get(); }
    static Budget& of(JSContext* context) { return *static_cast<Budget*>(JS_GetRuntimeOpaque(JS_GetRuntime(context))); }

    /// Begins a call, on whichever thread this is.
    void start(const ScriptLimits& limits);
    /// Counts work that the interpreter does not see. False once any budget has ended.
    bool spend(std::uint64_t instructions) {
        if (instructions > instructions_left_) [[unlikely]]
            end(Ended::Instructions);
        else
            instructions_left_ -= instructions;
        return !ended();
    }
    /// Whether so many bytes more would be within the budget, which ends if not.
    bool afford(std::size_t bytes);
    /// No script can run from now on. For clearing up after a fault.
    void halt() { end(Ended::Halted); }

    bool ended() const { return ended_ != Ended::No; }
    /// Which budget has ended, for a message.
    std::string reason() const;
    /// Throws what no `catch` can stop.
    static JSValue refuse(JSContext* context);

private:
    enum class Ended : std::uint8_t { No, Instructions, Time, Memory, Stack, Halted };

    void end(Ended why);
    void watch();
    bool grant(std::size_t bytes);
    static void* resize(JSMallocState* state, void* block, std::size_t size);
    static int interrupt(JSRuntime* runtime, void* self);

    ScriptLimits limits_;
    std::uint64_t instructions_left_ = UINT64_MAX;
    std::uint64_t used_ = 0;
    std::uint64_t ceiling_ = UINT64_MAX;
    std::uint64_t collect_at_ = UINT64_MAX;
    std::uintptr_t stack_floor_ = 0;
    Watchdog watchdog_;
    bool interrupted_ = false;
    Ended ended_ = Ended::No;
    Runtime runtime_;
};

} // namespace orrery::scripting::js
