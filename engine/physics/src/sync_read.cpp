// From components to bodies.
#include "body_sync.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

namespace orrery::physics {

Frame BodySync::frame_of(Entity entity, const Tree& tree, const BodySource& source) {
    return frames_.of(entity, tree, [&](Entity above) { return source.type_of(above); });
}

void BodySync::remove(Entity entity, const SyncContext& context) {
    drop_body(entity, context);
    faults_->forget(entity);
}

void BodySync::remove_unwanted(const SyncContext& context) {
    for (const Link& link : links_)
        if (link.entity && !context.source.wants_body(link.entity)) remove(link.entity, context);
}

void BodySync::drop_body(Entity entity, const SyncContext& context) {
    const Handle body = find(entity);
    if (body == no_body) return;
    simulation_->remove(body);
    links_[body] = {};
    handles_[entity.index()] = no_body;
    for (HandleSet* set : {&driven_, &steered_, &restless_, &carried_}) set->erase(body);
    if (context.tree.has<SteppedPose>(entity)) context.commands.remove<SteppedPose>(entity);
}

void BodySync::read(const SyncContext& context) {
    mark_children_of_moved(context);
    refresh_marked(context);
    if (context.dt == 0) return;
    if (drive_kinematic(context)) {
        mark_children_of_moved(context);
        refresh_marked(context);
    }
    steer_kinematic(context.dt);
}

// Tracking every Transform for this would cost a game of a million moving entities more than looking does.
void BodySync::mark_children_of_moved(const SyncContext& context) {
    frames_.forget();
    for (auto entry = parents_.begin(); entry != parents_.end();) {
        auto& [parent, seen] = *entry;
        bool wanted = context.tree.alive(parent);
        if (const Frame frame = wanted ? frame_of(parent, context) : seen; frame != seen) {
            seen = frame;
            const std::size_t before = marked_.size();
            for (const Entity child : context.tree.children(parent))
                if (!child.in_pipeline() && context.source.wants_body(child)) mark(child);
            wanted = marked_.size() != before;
        }
        entry = wanted ? std::next(entry) : parents_.erase(entry);
    }
}

void BodySync::refresh_marked(const SyncContext& context) {
    std::ranges::sort(marked_);
    marked_.erase(std::ranges::unique(marked_).begin(), marked_.end());
    for (const Entity entity : marked_) {
        if (const std::optional<Fault> fault = refresh(entity, context)) {
            drop_body(entity, context);
            faults_->report(entity, context.tree.name(entity), *fault, "physics leaves the entity out meanwhile");
        }
    }
    marked_.clear();
}

std::optional<Fault> BodySync::refresh(Entity entity, const SyncContext& context) {
    const Entity parent = context.tree.parent(entity);
    const Frame frame = frame_of(parent, context);
    if (parent) parents_.try_emplace(parent, frame);
    const Transform* const transform = context.tree.try_get<const Transform>(entity);
    const Transform local = transform ? *transform : Transform();
    std::expected<Placement, Fault> placed = place(local, frame);
    if (!placed) return placed.error();

    Handle body = find(entity);
    // Rounding in a turning parent's matrix must not make a new shape in every step.
    if (body != no_body && parent) {
        const Vec3 before = anchorings_[body].scale;
        if (glm::all(glm::lessThanEqual(glm::abs(placed->scale - before), glm::abs(before) * 1e-4F)))
            placed->scale = before;
    }
    auto wanted = context.source.describe(entity, placed->scale, static_cast<bool>(frame.carrier));
    if (!wanted) return wanted.error();
    if (wanted->held_still) faults_->report(entity, context.tree.name(entity), *wanted->held_still, "it is static");
    BodySpec& spec = wanted->spec;
    const BodyType type = spec.traits.type;
    if (type != BodyType::Dynamic && !spec.walker) spec.carrier = frame.carrier;
    const Twist twist = type == BodyType::Dynamic ? wanted->twist : Twist();

    if (body == no_body) {
        const auto added = simulation_->add(spec, placed->pose, twist);
        if (!added) return context.source.shape_fault(added.error());
        body = *added;
        links_.resize(std::max<std::size_t>(links_.size(), body + 1));
        anchorings_.resize(links_.size());
        handles_.resize(std::max<std::size_t>(handles_.size(), entity.index() + 1), no_body);
        handles_[entity.index()] = body;
        anchorings_[body] = {.pose = placed->pose};
    } else {
        if (spec != simulation_->spec(body))
            if (const auto replaced = simulation_->replace(body, spec); !replaced)
                return context.source.shape_fault(replaced.error());
        const Link& link = links_[body];
        if (type != link.traits.type) {
            simulation_->teleport(body, placed->pose);
            simulation_->set_twist(body, twist);
            anchorings_[body] = {.pose = placed->pose};
            steered_.erase(body);
            if (context.tree.has<SteppedPose>(entity)) context.commands.remove<SteppedPose>(entity);
        } else {
            move(body, local, frame, placed->pose, context);
            if (type == BodyType::Dynamic && twist != link.twist) simulation_->set_twist(body, twist);
        }
    }
    links_[body] = {entity, parent, local, wanted->twist, spec.traits};
    anchorings_[body].basis = frame.matrix;
    anchorings_[body].scale = placed->scale;
    if (type == BodyType::Kinematic && wanted->twist != Twist()) driven_.insert(body);
    if (type != BodyType::Kinematic) driven_.erase(body);
    carried_.set(body, type == BodyType::Dynamic && frame.carrier);
    return std::nullopt;
}

void BodySync::move(Handle body, const Transform& local, const Frame& frame, const Pose& pose,
                    const SyncContext& context) {
    const Link& link = links_[body];
    Anchoring& anchoring = anchorings_[body];
    const bool reparented = context.tree.parent(link.entity) != link.parent;
    const bool shifted = reparented || local.position != link.local.position;
    const bool turned = reparented || local.rotation != link.local.rotation;
    const bool frame_moved = frame.matrix != anchoring.basis;
    if (!shifted && !turned && !frame_moved) return;

    Pose to = pose;
    const bool moves_itself = link.traits.type == BodyType::Dynamic || simulation_->spec(body).walker;
    if (link.traits.type == BodyType::Kinematic && !moves_itself) {
        // One that goes by its velocity is put elsewhere by an edit, as a dynamic one is.
        if (link.twist == Twist() || (!shifted && !turned)) return aim(body, pose, context);
        anchoring.steps_left = 0;
    } else if (moves_itself) {
        // A kinematic parent carries by contact. Taking the child along as well would move it twice.
        const Pose& now = simulation_->pose(body);
        const bool follows = frame_moved && (frame.carrier_type != BodyType::Kinematic ||
                                             is_jump(now, pose, context.dt, simulation_->space().metre()));
        to = {shifted || follows ? pose.position : now.position, turned || follows ? pose.rotation : now.rotation};
    }
    anchoring.pose = pose;
    if (to != simulation_->pose(body)) simulation_->teleport(body, to);
}

} // namespace orrery::physics
