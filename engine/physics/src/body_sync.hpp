#pragma once

#include "faults.hpp"
#include "frames.hpp"
#include "simulation.hpp"

#include <orrery/ecs/commands.hpp>

#include <map>

namespace orrery::physics {

/// One kind of physics' components, as BodySync sees them.
class BodySource {
public:
    struct Description {
        BodySpec spec;
        Twist twist;
        /// A reason why it is static, though it asks not to be.
        std::optional<Fault> held_still;
    };

    /// Whether the entity's components ask for a body.
    virtual bool wants_body(Entity entity) const = 0;
    /// As they state it, and without any static.
    virtual BodyType type_of(Entity entity) const = 0;
    /// `scale` is the entity's in the world. `carried` says that a body above it moves.
    virtual std::expected<Description, Fault> describe(Entity entity, Vec3 scale, bool carried) const = 0;
    /// Names the field to blame for a shape that cannot be made.
    virtual Fault shape_fault(std::string reason) const = 0;
    /// Writes a dynamic body's velocity back. It is called on any thread.
    virtual void write_twist(Entity entity, const Twist& twist) const = 0;

protected:
    ~BodySource() = default;
};

/// What one run of a physics system has to work with.
struct SyncContext {
    Tree tree;
    const BodySource& source;
    Commands<> commands;
    Workers workers;
    /// 0 for a run that does not step.
    float dt;
};

/// Keeps a Simulation's bodies and their entities' Transforms in step, through the hierarchy. The work follows the
/// number of bodies that move or are edited, and of their distinct parents.
class BodySync {
public:
    BodySync(Simulation& simulation, FaultLog& faults) : simulation_(&simulation), faults_(&faults) {}

    /// `no_body` if it has none.
    Handle find(Entity entity) const {
        const Handle body = entity.index() < handles_.size() ? handles_[entity.index()] : no_body;
        return body != no_body && links_[body].entity == entity ? body : no_body;
    }
    /// Whether these are the values that physics last saw or wrote, so that a write to them changes nothing.
    /// `edit(traits)` makes those of the body into what the component says now.
    template <class Edit>
    bool is_current(Entity entity, const Transform& local, const Twist& twist, const Edit& edit) const {
        const Handle body = find(entity);
        if (body == no_body) return false;
        const Link& link = links_[body];
        return local.position == link.local.position && local.rotation == link.local.rotation &&
               local.scale == link.local.scale && twist == link.twist && edit(link.traits) == link.traits;
    }
    /// In the world.
    Vec3 scale(Handle body) const { return anchorings_[body].scale; }

    /// For an entity that no longer asks for a body.
    void remove(Entity entity, const SyncContext& context);
    /// For one that has begun to, or whose components may have changed.
    void mark(Entity entity) { marked_.push_back(entity); }
    /// Before a frame's steps, of which `steps` fit into it, a part of one included. A kinematic body that the frame
    /// has moved then takes that long over it, and so goes at an even speed at any frame rate.
    void note_frame_moves(const Tree& tree, const BodySource& source, float steps);
    /// Brings the bodies up to date, and sets the kinematic ones on their way.
    void read(const SyncContext& context);
    /// After a step.
    void write(const SyncContext& context);
    /// After that, in each step: moves a walker and its entity to that place in the world.
    void put(Handle body, Vec3 position, const SyncContext& context);

    /// All that it keeps from one step to the next.
    struct Saved;
    void save(Saved& saved) const;
    void restore(const Saved& saved);
    /// Removes the bodies of entities that ask for none. Linear in the number of bodies.
    void remove_unwanted(const SyncContext& context);

private:
    struct Link {
        Entity entity;
        Entity parent;
        // The components, as last seen or written.
        Transform local;
        Twist twist;
        Traits traits;
        /// The write found no SteppedPose or no Transform, so commands must add them.
        bool lacks_components = false;
        Pose previous;
    };
    /// What most steps do not need of a link.
    struct Anchoring {
        /// The parent's matrix, and the pose in the world, for which `local` holds.
        Mat4 basis{1};
        Pose pose;
        Vec3 scale{1, 1, 1};
        // A kinematic body's way to that pose.
        float steps_left = 0;
        /// Its new pose is that of the frame's end, and not of the next step's.
        bool moved_by_frame = false;
    };

    Frame frame_of(Entity entity, const Tree& tree, const BodySource& source);
    Frame frame_of(Entity entity, const SyncContext& context) { return frame_of(entity, context.tree, context.source); }
    void mark_children_of_moved(const SyncContext& context);
    void refresh_marked(const SyncContext& context);
    std::optional<Fault> refresh(Entity entity, const SyncContext& context);
    void move(Handle body, const Transform& local, const Frame& frame, const Pose& pose, const SyncContext& context);
    void drop_body(Entity entity, const SyncContext& context);

    void aim(Handle body, const Pose& pose, const SyncContext& context);
    /// True if one that moved has children.
    bool drive_kinematic(const SyncContext& context);
    void steer_kinematic(float dt);

    void write_pose(Link& link, const Pose& local, bool at_rest, const Tree& tree);
    void write_twist(Handle body, const SyncContext& context);
    void write_child(Handle body, const SyncContext& context);
    void add_lacking(Link& link, const SyncContext& context);

    Simulation* simulation_;
    FaultLog* faults_;
    float steps_to_frame_end_ = 1;

    std::vector<Handle> handles_; // by entity slot
    std::vector<Link> links_;     // by handle, as is the next
    std::vector<Anchoring> anchorings_;
    std::map<Entity, Frame> parents_; // of bodies, as last seen
    HandleSet driven_;                // kinematic, with a velocity of its own
    HandleSet steered_;               // kinematic, and not at rest
    HandleSet restless_;              // kinematic, and moved of late
    HandleSet carried_;               // dynamic, under a body that moves

    Frames frames_;
    std::vector<Entity> marked_;
    std::vector<std::pair<std::uint32_t, Handle>> children_;
};

struct BodySync::Saved {
    struct Above {
        Entity entity;
        Frame frame;
    };

    float steps_to_frame_end = 1;
    std::vector<Link> links;
    std::vector<Anchoring> anchorings;
    std::vector<Above> parents;
    HandleSet driven;
    HandleSet steered;
    HandleSet restless;
    HandleSet carried;

    /// Throws Error unless it goes with those bodies.
    void check(const Simulation::Saved& bodies) const;
};

} // namespace orrery::physics
