// Lua raises errors with longjmp. So a function that Lua calls holds nothing with a destructor across a call that may
// raise, and lets no exception out.
#pragma once

#include "language.hpp"
#include "watchdog.hpp"

#include <lua.hpp>

namespace orrery::scripting::lua {

/// A Lua state, with the budgets of the call that it is in.
class Machine {
public:
    explicit Machine(Host& engine);
    Machine(const Machine&) = delete;
    ~Machine();

    static Machine& of(lua_State* thread) { return **static_cast<Machine**>(lua_getextraspace(thread)); }
    lua_State* state() const { return state_; }

    /// The budgets hold between these two. Outside them no allocation is refused, so none raises.
    void begin() {
        // What a script hoarded before it was stopped must not count against the next.
        if (std::exchange(ran_out_, false)) [[unlikely]]
            lua_gc(state_, LUA_GCCOLLECT);
        spent_ = 0;
        look_at_ = std::min(between_looks, host.limits().instructions);
        watchdog_.start();
        ceiling_ = std::min<std::uint64_t>(used_ + std::min(host.limits().memory, host.limits().total_memory),
                                           host.limits().total_memory);
        collect_at_ = used_ / 2 + ceiling_ / 2;
        running_ = true;
    }
    void end() { running_ = false; }

    /// Counts work against the budget, and raises once either budget is gone. From then on it always does, so a script
    /// that catches the error gets no further than its next loop, function or command.
    void charge(lua_State* thread, std::uint64_t instructions) {
        spent_ += std::min(instructions, std::uint64_t{1} << 56);
        if (spent_ > look_at_ || refused_ != 0 || used_ > collect_at_) [[unlikely]]
            settle(thread);
    }
    bool exhausted() const { return spent_ > host.limits().instructions || refused_ != 0 || overran_; }

    /// The innermost line of a script on a thread's stack.
    static Fault where(lua_State* thread);
    /// After `end`, what stopped a thread. `error` is what it raised, as text.
    Fault take_fault(lua_State* thread, std::string_view error);
    /// Splits `file:line: ` off the front of a message, as often as it is there.
    Fault locate(Fault fault) const;
    /// Notes a script's name, for `locate`.
    void add_name(const std::string& name);

    /// When a table, a function or a coroutine was made, among all others. It stands in for its address.
    static std::uint64_t serial(lua_State* thread, int index);

    /// Where some of the blocks lie that were allocated since it was reset: the first, and the latest.
    struct Trail {
        std::array<const char*, 6> blocks{};
        std::size_t count = 0;
    };

    Host& host;
    Trail trail;
    /// The thread that has called the running command.
    lua_State* calling = nullptr;

private:
    /// Instructions, for the watchdog.
    static constexpr std::uint64_t between_looks = 4096;

    static void* allocate(void* machine, void* block, std::size_t old_size, std::size_t size) noexcept;
    bool may_grow(std::size_t size, std::size_t growth);
    void settle(lua_State* thread);

    std::uint64_t spent_ = 0;
    std::uint64_t look_at_ = 0;
    std::uint64_t used_ = 0;
    std::uint64_t ceiling_ = 0;
    std::uint64_t collect_at_ = 0;
    /// The size of an allocation that was refused, until Lua has collected and got it at the second try.
    std::size_t refused_ = 0;
    bool refused_for_good_ = false;
    bool ran_out_ = false;
    bool overran_ = false;
    bool running_ = false;
    Watchdog watchdog_;
    std::uint64_t serial_ = 0;
    Fault exhausted_at_;
    /// By the first part, which is all that Lua's messages show of a long one.
    std::map<std::string, std::string, std::less<>> names_;
    lua_State* state_ = nullptr;
};

inline void charge(lua_State* thread, std::uint64_t instructions) {
    Machine::of(thread).charge(thread, instructions);
}

/// The text at that index, which must be one.
inline std::string_view text_at(lua_State* thread, int index) {
    std::size_t size = 0;
    const char* const text = luaL_checklstring(thread, index, &size);
    return {text, size};
}

inline void push_text(lua_State* thread, std::string_view text) {
    lua_pushlstring(thread, text.empty() ? "" : text.data(), text.size());
}

} // namespace orrery::scripting::lua
