#include <orrery/gameplay.hpp>

#include <vector>

namespace orrery {
namespace {

using Tree = SubWorld<const Transform, WorldTransform>;

// An entity without a Transform sits where its parent does.
Mat4 local_matrix(const Tree& tree, Entity entity) {
    const Transform* transform = tree.try_get<const Transform>(entity);
    return transform ? transform->matrix() : Mat4(1);
}

void propagate(Query<Entity, const Parent> children, Query<Entity, With<WorldTransform>, Without<Parent>> detached,
               Tree tree, Commands<Sets<WorldTransform>, Removes<WorldTransform>> commands) {
    for (const Entity entity : detached) commands.remove<WorldTransform>(entity);

    struct Visit {
        Entity entity;
        Mat4 parent;
    };
    // A stack of our own, as a hierarchy may be deeper than the thread's.
    std::vector<Visit> pending;
    for (const auto [top, parent] : children) {
        if (tree.parent(parent.entity)) continue;
        pending.push_back({top, local_matrix(tree, parent.entity)});
        while (!pending.empty()) {
            const Entity entity = pending.back().entity;
            const Mat4 matrix = pending.back().parent * local_matrix(tree, entity);
            pending.pop_back();

            // What has not moved is not written, so that it does not count as changed.
            const WorldTransform* known = tree.try_get<const WorldTransform>(entity);
            if (!known)
                commands.set(entity, WorldTransform{matrix});
            else if (known->matrix != matrix)
                tree.get<WorldTransform>(entity).matrix = matrix;
            for (const Entity child : tree.children(entity)) pending.push_back({child, matrix});
        }
    }
}

} // namespace

void hierarchy_transform_system(App& app) {
    app.import(core_components);
    app.run_after_load(app.system<propagate>("HierarchyTransform").phase(PreStore));
}

} // namespace orrery
