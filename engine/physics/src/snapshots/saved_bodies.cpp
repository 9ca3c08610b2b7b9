// Physics' entries in snapshots. In memory they share models and figures with the bodies. A file names each model, and
// holds each figure.
#include "machinery.hpp"
#include "source_3d.hpp"

#include <orrery/app/saved_state.hpp>

namespace orrery::physics {
namespace {

using Trust = Machinery::Trust;
using Outcome = Simulation::Outcome;

struct SavedBodies {
    /// False for a file that has no such entry.
    bool is_present = false;
    bool is_planar = false;
    Simulation::Saved simulation;
    BodySync::Saved sync;
    bool is_from_file = false;

    static void describe(reflect::Describe<SavedBodies>& type) {
        type.field(&SavedBodies::is_from_file).transient();
        type.restored([](SavedBodies& saved) {
            saved.simulation.check(saved.is_planar);
            saved.sync.check(saved.simulation);
            saved.is_from_file = true;
        });
    }
};

void save_bodies(const Machinery& machinery, SavedBodies& saved) {
    saved.is_present = machinery.trust != Trust::None;
    saved.is_planar = machinery.simulation.space().is_planar();
    machinery.simulation.save(saved.simulation);
    machinery.sync.save(saved.sync);
}

Simulation::Saved with_models(Simulation::Saved saved, const Assets* assets) {
    for (auto& slot : saved.slots)
        if (ShapeSpec& shape = slot.spec.shape; assets && shape.has_model()) shape.model = find_model(shape, *assets);
    return saved;
}

// A body's entity may be gone, but its slot is one that the world has had. BodySync makes room for the highest.
bool are_of_world(const SavedBodies& saved, const World& world) {
    const std::uint32_t extent = world.database().entities().extent();
    return std::ranges::all_of(saved.simulation.slots,
                               [extent](const auto& slot) { return slot.spec.entity.index() < extent; });
}

void restore_bodies(Machinery& machinery, const SavedBodies& saved, const World& world) {
    Simulation& simulation = machinery.simulation;
    Outcome outcome = Outcome::Refused;
    if (saved.is_present && saved.is_planar == simulation.space().is_planar() &&
        (!saved.is_from_file || are_of_world(saved, world)))
        outcome = saved.is_from_file ? simulation.restore(with_models(saved.simulation, world.try_resource<Assets>()))
                                     : simulation.restore(saved.simulation);
    if (outcome == Outcome::Refused) {
        std::ignore = simulation.restore({.metre = simulation.space().metre()});
        machinery.sync.restore({});
        machinery.trust = Trust::None;
        return;
    }
    machinery.sync.restore(saved.sync);
    machinery.trust = saved.is_from_file ? Trust::Foreign : Trust::Whole;
    if (outcome == Outcome::Restarted)
        log::warning("the snapshot's {} contacts are from another version of Jolt; the bodies go on without them, and "
                     "not exactly as they would have",
                     saved.is_planar ? "2D" : "3D");
}

} // namespace

void HandleSet::describe(reflect::Describe<HandleSet>& type) {
    type.field(&HandleSet::words_, "words");
}

void ShapeSpec::describe(reflect::Describe<ShapeSpec>& type) {
    type.field(&ShapeSpec::model).transient();
}

void ShapeSpec::Flat::describe(reflect::Describe<Flat>& type) {
    using Nodes = std::vector<Figure::Node>;
    type.field(&Flat::shared).transient();
    type.saved_as(
        [](const Flat& flat) {
            Nodes nodes;
            if (flat.shared) flat.shared->list_nodes(nodes);
            return nodes;
        },
        [](Flat& flat, Nodes nodes) {
            std::span<Figure::Node> left = nodes;
            flat.shared = left.empty() ? nullptr : Figure::from_nodes(left);
        });
}

void add_to_snapshots(App& app, std::string_view key, Machinery& machinery, Entity system) {
    World& world = app.world();
    SavedState& state = SavedState::of(app);
    state.add<SavedBodies>(
        key, [&machinery](SavedBodies& saved) { save_bodies(machinery, saved); },
        [&machinery, &world](const SavedBodies& saved) { restore_bodies(machinery, saved, world); });
    // As after a load, so that rays hit at once.
    state.after_restore([&machinery, &world, system](Restored) {
        if (machinery.trust == Trust::None && world.alive(system) && world.enabled(system) && world.can_run(system))
            world.run(system);
    });
}

} // namespace orrery::physics
