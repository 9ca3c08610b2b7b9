#include "budget.hpp"

#include "complaints.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace orrery::scripting::js {
namespace {

// QuickJS interrupts after 10,000 jumps, calls or steps of a regular expression, each of some four instructions.
constexpr std::uint64_t instructions_an_interrupt = 40'000;
// Filling memory is work too, and this is how the library's functions that build large values are counted.
constexpr std::uint64_t bytes_an_instruction = 16;

constexpr std::size_t stack_size = std::size_t{4} << 20;
// QuickJS's own limit lies this much deeper. It allocates its error there, which is how an overflow is noticed.
constexpr std::size_t stack_margin = std::size_t{256} << 10;
// Room for the error and its backtrace.
constexpr std::uint64_t memory_margin = std::uint64_t{4} << 20;
// Interrupts are thousands of steps apart, and one step on BigInts of this size or more can be slow.
constexpr std::size_t large_block = 4096;

/// Holds the size that was asked for, as the size that malloc gave may differ from run to run.
struct alignas(std::max_align_t) Header {
    std::size_t size;
};

std::size_t size_of(const void* block) {
    return block ? (static_cast<const Header*>(block) - 1)->size : 0;
}

std::uintptr_t stack_position() {
    return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
}

} // namespace

Budget::Budget() {
    static constexpr JSMallocFunctions allocator{
        [](JSMallocState* state, std::size_t size) { return resize(state, nullptr, std::max<std::size_t>(size, 1)); },
        [](JSMallocState* state, void* block) { resize(state, block, 0); }, resize, size_of};
    runtime_.reset(JS_NewRuntime2(&allocator, this));
    if (!runtime_) throw std::bad_alloc();
    JS_SetRuntimeOpaque(runtime(), this);
    JS_SetInterruptHandler(runtime(), interrupt, this);
    JS_SetMaxStackSize(runtime(), stack_size + stack_margin);
}

void Budget::start(const ScriptLimits& limits) {
    if (ended()) [[unlikely]] {
        JS_SetMaxStackSize(runtime(), stack_size + stack_margin);
        // What the stopped script held must not count against the next one.
        if (ended_ == Ended::Memory) JS_RunGC(runtime());
        ended_ = Ended::No;
    }
    JS_UpdateStackTop(runtime());
    stack_floor_ = stack_position() - stack_size;
    limits_ = limits;
    instructions_left_ = limits.instructions;
    interrupted_ = false;
    watchdog_.start();
    const std::uint64_t room = std::min(limits.memory, limits.total_memory - std::min(used_, limits.total_memory));
    ceiling_ = used_ + room;
    collect_at_ = used_ + room / 2;
}

bool Budget::afford(std::size_t bytes) {
    if (bytes > ceiling_ - std::min(used_, ceiling_)) end(Ended::Memory);
    return !ended();
}

std::string Budget::reason() const {
    switch (ended_) {
    case Ended::Instructions: return out_of_instructions(limits_);
    case Ended::Time: return out_of_time(limits_);
    case Ended::Memory: return out_of_memory(limits_, ceiling_);
    case Ended::Stack: return "stack overflow: the script's calls nest too deeply";
    case Ended::No:
    case Ended::Halted: break;
    }
    return {};
}

JSValue Budget::refuse(JSContext* context) {
    JS_ThrowInternalError(context, "interrupted");
    JS_SetUncatchableException(context, 1);
    return JS_EXCEPTION;
}

void Budget::end(Ended why) {
    if (ended()) return;
    ended_ = why;
    JS_SetMaxStackSize(runtime(), 1);
}

void Budget::watch() {
    if (watchdog_.has_passed(limits_.seconds)) end(Ended::Time);
}

bool Budget::grant(std::size_t bytes) {
    if (bytes >= large_block) {
        watch();
        if (ended_ == Ended::Instructions || ended_ == Ended::Time) return false;
    }
    if (ended()) return bytes <= memory_margin && used_ + bytes - std::min(used_ + bytes, ceiling_) <= memory_margin;
    if (!afford(bytes)) return false;
    if (stack_position() < stack_floor_) end(Ended::Stack);
    spend(bytes / bytes_an_instruction);
    if (used_ + bytes > collect_at_) {
        // Garbage in cycles is no fault of the script's, so it is collected before the budget would end.
        JS_SetGCThreshold(runtime(), 0);
        collect_at_ = used_ + bytes + (ceiling_ - used_ - bytes) / 2;
    }
    return true;
}

void* Budget::resize(JSMallocState* state, void* block, std::size_t size) {
    Budget& self = *static_cast<Budget*>(state->opaque);
    const std::size_t before = size_of(block);
    if (size > before && !self.grant(size - before)) return nullptr;
    Header* header = block ? static_cast<Header*>(block) - 1 : nullptr;
    if (size == 0) {
        std::free(header);
    } else {
        void* const moved = std::realloc(header, sizeof(Header) + size);
        if (!moved) return nullptr;
        header = new (moved) Header{size};
    }
    // QuickJS reads its total to know when to collect cycles.
    state->malloc_size = self.used_ += size - before;
    return size == 0 ? nullptr : header + 1;
}

int Budget::interrupt(JSRuntime*, void* self) {
    Budget& budget = *static_cast<Budget*>(self);
    budget.watch();
    // The steps before a call's first interrupt were partly those of earlier calls.
    return budget.spend(std::exchange(budget.interrupted_, true) ? instructions_an_interrupt : 0) ? 0 : 1;
}

} // namespace orrery::scripting::js
