#include <orrery/gameplay.hpp>
#include <orrery/gameplay/world_matrix.hpp>

namespace orrery {
namespace {

void propagate(Cascade<Transform, WorldTransform> tree) {
    tree.update([](const WorldTransform& parent, const Transform& local) {
        return WorldTransform{world_matrix(parent.matrix, local)};
    });
}

} // namespace

void hierarchy_transform_system(App& app) {
    app.import(core_components);
    app.run_after_load(app.system<propagate>("HierarchyTransform").phase(PreStore));
}

} // namespace orrery
