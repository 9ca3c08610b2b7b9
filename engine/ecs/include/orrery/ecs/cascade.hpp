#pragma once

#include <orrery/ecs/detail/cascade_rows.hpp>
#include <orrery/ecs/detail/param.hpp>

namespace orrery {
namespace detail {

/// A cascade's two components, and the values that stand in where an entity has none.
struct CascadeType {
    const ComponentType* local;
    const ComponentType* global;
    const void* default_local;
    const void* default_global;
};

void update_cascade(CascadeState& state, CommandBuffer& commands, const CascadeFunction& function);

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
        detail::update_cascade(*state_, *commands_, {&combine, on_nodes<F>, on_rows<F>});
    }

private:
    template <class F>
    [[gnu::always_inline]] static void work_out(const void* combine, const void* above, const void* local,
                                                void* place) {
        auto* const global = static_cast<Global*>(place);
        *global =
            (*static_cast<const F*>(combine))(*static_cast<const Global*>(above), *static_cast<const Local*>(local));
#ifdef __has_builtin
#if __has_builtin(__builtin_clear_padding)
        __builtin_clear_padding(global); // its bytes tell whether it changed
#endif
#endif
    }
    template <class F>
    [[gnu::flatten]] static void on_nodes(const void* combine, const detail::CascadeNode* nodes, std::size_t count) {
        for (const detail::CascadeNode& node : std::span(nodes, count))
            work_out<F>(combine, node.above, node.local, node.global);
    }
    template <class F>
    [[gnu::flatten]] static detail::SweepCount on_rows(const void* combine, const detail::CascadeRows& rows,
                                                       const void* locals, void* globals) {
        return rows.sweep([=](std::size_t row) { return static_cast<Global*>(globals) + row; },
                          [=](std::size_t row, const void* above, void* global) {
                              work_out<F>(combine, above, static_cast<const Local*>(locals) + row, global);
                          });
    }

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
