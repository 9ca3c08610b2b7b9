#pragma once

#include <orrery/ecs/detail/param.hpp>

namespace orrery {
namespace detail {

struct CascadeNode {
    const void* above;
    const void* local;
    void* global;
    std::uint32_t slot;
};

/// A cascade's two components, and the values that stand in where an entity has none.
struct CascadeType {
    const ComponentType* local;
    const ComponentType* global;
    const void* default_local;
    const void* default_global;
};

using CascadeStep = void (*)(const void* function, const CascadeNode* nodes, std::size_t count);
void update_cascade(CascadeState& state, CommandBuffer& commands, CascadeStep step, const void* function);

} // namespace detail

/// As a per-frame system's parameter, hands a value down the hierarchy: each child's `Global` follows from its parent's
/// and from its own `Local`, as a world transform does from local ones. Only what may have changed is worked out again.
///
/// Children are given a Global, and lose it with their parent, by commands. A root has none: its children start from
/// what its Local makes of `Global{}`. An entity without a Local counts as having `Local{}`.
template <class Local, class Global>
class Cascade {
    static_assert(std::is_trivially_copyable_v<Local> && std::is_trivially_copyable_v<Global> &&
                      !detail::is_sparse<Local> && !detail::is_sparse<Global> && !detail::is_tag<Local> &&
                      !detail::is_tag<Global> && !std::is_same_v<Local, Global>,
                  "A cascade takes two different table components of plain data");

public:
    Cascade(detail::CascadeState& state, detail::CommandBuffer& commands) : state_(&state), commands_(&commands) {}

    /// Sets `global = combine(above, local)` wherever either may have changed, parents before their children.
    /// The result must depend on nothing else.
    template <class F>
    void update(F combine) const {
        const auto step = [](const void* erased, const detail::CascadeNode* nodes, std::size_t count) {
            for (const detail::CascadeNode& node : std::span(nodes, count)) {
                auto* const global = static_cast<Global*>(node.global);
                *global = (*static_cast<const F*>(erased))(*static_cast<const Global*>(node.above),
                                                           *static_cast<const Local*>(node.local));
#ifdef __has_builtin
#if __has_builtin(__builtin_clear_padding)
                __builtin_clear_padding(global); // its bytes tell whether it changed
#endif
#endif
            }
        };
        detail::update_cascade(*state_, *commands_, step, &combine);
    }

private:
    detail::CascadeState* state_;
    detail::CommandBuffer* commands_;
};

template <class Local, class Global>
struct detail::Param<Cascade<Local, Global>> : SharedParam<CascadeState> {
    static CascadeState* bind(Binder& binder) {
        static const Local local{};
        static const Global global{};
        return &binder.cascade({&accessed_type<const Local>(), &accessed_type<Global>(), &local, &global});
    }
    static Cascade<Local, Global> fetch(CascadeState* state, const Call& call, Entity) {
        return {*state, *call.commands};
    }
};

} // namespace orrery
