#include "storage/catalog.hpp"
#include "storage/first_error.hpp"

#include <orrery/ecs/deferral.hpp>

#include <memory>

namespace orrery {
namespace {

// The checks of a despawn come before anybody is told of it, so the world is whole during them.
class DespawnWatch final : public detail::ComponentObserver {
public:
    explicit DespawnWatch(std::function<void(Entity)> function) : function_(std::move(function)) {}

    void check_despawn(Entity entity) const override { function_(entity); }

private:
    std::function<void(Entity)> function_;
};

} // namespace

Deferral::Hold::Hold(Deferral& deferral)
    : database_(deferral.world_.database()), previous_(database_.catalog().diverted) {
    database_.require_unlocked("defer changes");
    database_.catalog().diverted = deferral.open_;
    database_.begin_loop();
}

Deferral::Hold::~Hold() {
    database_.end_loop();
    database_.catalog().diverted = previous_;
}

void Deferral::apply() {
    if (applying_ || !world_.database().direct()) return;
    applying_ = true;
    detail::FirstError error;
    while (!empty()) {
        try {
            std::exchange(open_, open_ == &first_ ? &second_ : &first_)->apply(world_);
        } catch (...) {
            error.keep();
        }
    }
    applying_ = false;
    error.raise();
}

// CommandBuffer::discard would end those ids, whose slots others may have by now.
void Deferral::forget() {
    for (detail::CommandBuffer* buffer : {&first_, &second_}) {
        std::destroy_at(buffer);
        std::construct_at(buffer, world_.database());
    }
}

void before_despawn(World& world, ComponentId component, std::function<void(Entity)> function) {
    detail::Database& database = world.database();
    database.require_unlocked("watch despawns");
    const auto watch = std::make_shared<DespawnWatch>(std::move(function));
    database.catalog().watches.push_back(watch);
    database.observe(database.component(component), *watch);
}

} // namespace orrery
