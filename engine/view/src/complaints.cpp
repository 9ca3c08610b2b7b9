#include <orrery/app/log.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/view/complaints.hpp>

namespace orrery {
namespace {

std::string describe(Entity entity, Poses poses) {
    const std::string_view name = poses.name(entity);
    if (name.empty()) return std::format("entity {}", entity.bits());
    return std::format("entity {} ({})", reflect::quote(name), entity.bits());
}

std::string_view cause(const Transform* transform) {
    if (transform && !finite(transform->position)) return "transform.position";
    if (transform && !finite(transform->rotation)) return "transform.rotation";
    if (transform && !finite(transform->scale)) return "transform.scale";
    return "its pose in the world";
}

} // namespace

void Complaints::warn(Entity entity, std::string_view field, std::string_view problem, Poses poses) {
    if (is_news(entity, field, poses))
        log::warning("{}: {} {}; the component is left out of the picture", describe(entity, poses), field, problem);
}

// Each entity on the way up is noted, so that a whole tree takes one message and linear time.
void Complaints::blame(Entity entity, const DrawnPoses& drawn, Poses poses) {
    while (is_news(entity, "pose", poses)) {
        const Entity parent = poses.parent(entity);
        if (parent && !finite(drawn.of(parent, poses))) {
            entity = parent;
            continue;
        }
        log::warning("{}: {} is not finite; it is left out of the picture, with its descendants",
                     describe(entity, poses), cause(poses.try_get<const Transform>(entity)));
        return;
    }
}

bool Complaints::is_news(Entity entity, std::string_view topic, Poses poses) {
    if (told_.size() >= prune_at_) {
        std::erase_if(told_, [&](const auto& told) { return !poses.alive(told.first); });
        prune_at_ = 2 * told_.size() + 64;
    }
    return told_.insert({entity, topic}).second;
}

} // namespace orrery
