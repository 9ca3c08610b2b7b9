#include "machine.hpp"

#include "complaints.hpp"

#include <charconv>
#include <cstdlib>

namespace orrery::scripting::lua {
namespace {

struct alignas(std::max_align_t) Header {
    std::uint64_t serial;
};

constexpr std::size_t bytes_an_instruction = 64;

} // namespace

Machine::Machine(Host& engine) : host(engine) {
    // The seed of the strings' hashes is the same in every run.
    state_ = lua_newstate(allocate, this, 0); // NOLINT(cppcoreguidelines-prefer-member-initializer)
    if (!state_) throw std::bad_alloc();
    *static_cast<Machine**>(lua_getextraspace(state_)) = this;
}

Machine::~Machine() {
    lua_close(state_);
}

bool Machine::may_grow(std::size_t size, std::size_t growth) {
    spent_ += std::min(growth, std::size_t{1} << 26) / bytes_an_instruction;
    // Joining long texts is one instruction however long they are, so it is stopped here.
    const bool allowed =
        growth <= ceiling_ - std::min(used_, ceiling_) && (growth < 4096 || spent_ <= host.limits().instructions);
    if (refused_ != 0 && (!allowed || size != refused_)) refused_for_good_ = true;
    if (!refused_for_good_) refused_ = allowed ? 0 : size;
    return allowed;
}

void* Machine::allocate(void* machine, void* block, std::size_t old_size, std::size_t size) noexcept {
    Machine& self = *static_cast<Machine*>(machine);
    Header* const header = block ? static_cast<Header*>(block) - 1 : nullptr;
    const std::size_t had = block ? old_size : 0;
    if (size == 0) {
        std::free(header);
        self.used_ -= had;
        return nullptr;
    }
    if (self.running_ && size > had && !self.may_grow(size, size - had)) return nullptr;
    auto* const made = static_cast<Header*>(std::realloc(header, size + sizeof(Header)));
    if (!made) return nullptr;
    self.used_ += size - had;
    // For a new object, `old_size` is its type.
    if (!block && (old_size == LUA_TTABLE || old_size == LUA_TFUNCTION || old_size == LUA_TTHREAD))
        made->serial = ++self.serial_;
    auto& [blocks, count] = self.trail;
    constexpr std::size_t half = Trail().blocks.size() / 2;
    blocks[count < half ? count : half + count % half] = reinterpret_cast<const char*>(made + 1);
    ++count;
    return made + 1;
}

std::uint64_t Machine::serial(lua_State* thread, int index) {
    if (lua_iscfunction(thread, index)) {
        // One without upvalues is no object. The only such that scripts meet are the iterators of the libraries.
        if (!lua_getupvalue(thread, index, 1)) return 0;
        lua_pop(thread, 1);
    }
    const void* const block =
        lua_isthread(thread, index) ? lua_getextraspace(lua_tothread(thread, index)) : lua_topointer(thread, index);
    return (static_cast<const Header*>(block) - 1)->serial;
}

void Machine::settle(lua_State* thread) {
    if (running_ && watchdog_.has_passed(host.limits().seconds)) overran_ = true;
    if (!exhausted()) {
        look_at_ = std::min(spent_ + between_looks, host.limits().instructions);
        if (used_ <= collect_at_) return;
        // The libraries' buffers do not collect before they give up, so garbage must not be left to fill the budget.
        lua_gc(thread, LUA_GCCOLLECT);
        collect_at_ = std::max(used_ / 2 + ceiling_ / 2, used_ + (std::uint64_t{1} << 20));
        spent_ += used_ / bytes_an_instruction;
        return;
    }
    look_at_ = 0;
    if (exhausted_at_.line == 0) exhausted_at_ = where(thread);
    lua_pushliteral(thread, "the budget is used up");
    lua_error(thread);
}

Fault Machine::where(lua_State* thread) {
    lua_Debug frame;
    for (int level = 0; lua_getstack(thread, level, &frame) != 0; ++level) {
        lua_getinfo(thread, "Sl", &frame);
        if (frame.currentline > 0) return {frame.source + 1, static_cast<std::uint32_t>(frame.currentline), {}};
    }
    return {};
}

Fault Machine::take_fault(lua_State* thread, std::string_view error) {
    Fault fault = exhausted_at_.line != 0 ? std::exchange(exhausted_at_, {}) : where(thread);
    const ScriptLimits& limits = host.limits();
    if (!exhausted()) return locate({fault.file, fault.line, std::string(error)});

    if (std::exchange(overran_, false))
        fault.message = out_of_time(limits);
    else
        fault.message = spent_ > limits.instructions ? out_of_instructions(limits) : out_of_memory(limits, ceiling_);
    ran_out_ = refused_ != 0;
    refused_ = 0;
    refused_for_good_ = false;
    return fault;
}

void Machine::add_name(const std::string& name) {
    names_[name.substr(0, LUA_IDSIZE - 1)] = name;
}

Fault Machine::locate(Fault fault) const {
    std::string_view rest = fault.message;
    for (std::size_t colon = rest.find(':'); colon < LUA_IDSIZE; colon = rest.find(':', colon + 1)) {
        const auto name = names_.find(rest.substr(0, colon));
        std::uint32_t line = 0;
        const std::string_view after(std::from_chars(rest.begin() + colon + 1, rest.end(), line).ptr, rest.end());
        if (name == names_.end() || line == 0 || !after.starts_with(": ")) continue;
        fault.file = name->second;
        fault.line = line;
        rest = after.substr(2);
        colon = 0;
    }
    fault.message = std::string(rest);
    return fault;
}

} // namespace orrery::scripting::lua
