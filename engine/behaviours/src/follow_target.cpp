#include <orrery/behaviours.hpp>
#include <orrery/gameplay.hpp>
#include <orrery/gameplay/world_positions.hpp>
#include <orrery/reflect/decoder.hpp>
#include <orrery/reflect/letter_case.hpp>

#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <map>

namespace orrery {
namespace {

using reflect::Value;
using Tagged = Query<Entity, const Tags>;
using Followers = Query<Entity, const FollowTarget, With<Transform>>;

/// For each tag that a follower falls back on, the entity in the lowest slot that has it, or null.
std::map<std::string_view, Entity> first_by_tag(Followers followers, Tagged tagged, SubWorld<Transform> tree) {
    std::map<std::string_view, Entity> firsts;
    for (const auto [entity, follower] : followers)
        if (!follower.tag.empty() && !tree.alive(follower.target)) firsts.try_emplace(follower.tag);
    if (firsts.empty()) return firsts;
    for (const auto [entity, tags] : tagged) {
        for (const std::string& tag : tags.values) {
            const auto wanted = firsts.find(tag);
            if (wanted != firsts.end() && (!wanted->second || entity.index() < wanted->second.index()))
                wanted->second = entity;
        }
    }
    return firsts;
}

// All steps are worked out before any is taken, so the order of the followers does not matter.
void follow(Followers followers, Tagged tagged, SubWorld<Transform> tree, Dt dt) {
    WorldPositions positions(tree);
    const auto place_of = [&](Entity entity) {
        return glm::dvec2(positions.of(tree.try_get<const Transform>(entity), tree.parent(entity)));
    };
    const std::map<std::string_view, Entity> by_tag = first_by_tag(followers, tagged, tree);
    std::vector<std::pair<Entity, Vec3>> steps;
    for (const auto [entity, follower] : followers) {
        Entity target = follower.target;
        if (!tree.alive(target) && !follower.tag.empty()) target = by_tag.at(follower.tag);
        if (!tree.alive(target) || target == entity) continue;

        const glm::dvec2 gap = place_of(target) + glm::dvec2(follower.offset) - place_of(entity);
        const double distance = glm::length(gap);
        const double length = std::min(follower.max_speed * dt.seconds, distance - follower.stop_distance);
        if (!(length > 0)) continue;
        glm::dvec2 step = gap * (length / distance);
        if (const Entity parent = tree.parent(entity))
            step = glm::inverse(glm::dmat2(glm::dmat4(positions.world_matrix(parent)))) * step;
        // No step leads anywhere within a parent of no size.
        if (std::isfinite(step.x) && std::isfinite(step.y)) steps.emplace_back(entity, Vec3(step, 0));
    }
    for (const auto& [entity, step] : steps) tree.get<Transform>(entity).position += step;
}

// Besides a plain reference, files have {"kind": "Named", "value": "Hero"} and {"kind": "Player"}.
void load_follower(FollowTarget& follower, Value value, reflect::Decoder& decoder) {
    if (Value* const target = value.find("target"); target && target->find("kind")) {
        const Value &kind = (*target)["kind"], &name = (*target)["value"];
        const auto is = [&](std::string_view word) {
            return kind.is_string() && reflect::same_in_any_case(kind.string(), word);
        };
        if (is("Player")) {
            follower.target = {};
            follower.tag = "player";
        } else if (!is("Named")) {
            decoder.expected("a target of the kind Named or Player", kind);
        } else if (name.is_null()) {
            decoder.error(*target, "a target of the kind Named needs a name as its \"value\"");
        }
        *target = is("Named") ? name : Value();
    }
    decoder.read_fields(reflect::type_of<FollowTarget>(), &follower, value);
}

} // namespace

void FollowTarget::describe(reflect::Describe<FollowTarget>& type) {
    type.category("Behaviours").doc("Moves the entity straight towards another, in the world's XY plane.");
    type.field(&FollowTarget::target).doc(R"(A name, also as {"kind": "Named", "value": "Hero"}.)");
    type.field(&FollowTarget::tag).doc("While there is no target, it follows the first entity with this tag.");
    type.field(&FollowTarget::offset).doc("From the target to the point that it makes for, in the world.");
    type.field(&FollowTarget::max_speed).range(0).doc("World units a second.");
    type.field(&FollowTarget::stop_distance).range(0).doc("How far from that point it stops.");
    type.load([](auto&... arguments) { load_follower(arguments...); });
}

void follow_target_system(App& app) {
    app.import(sweep_system).component<FollowTarget>("follow_target");
    app.system<follow>("FollowTarget").before("Sweep");
}

} // namespace orrery
