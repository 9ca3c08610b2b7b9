// The baseline of `physics`: Jolt with its own thread pool, no locks and no listener, set up as Orrery sets it.
#include "physics_scene.hpp"

#include <Jolt/Jolt.h>
// The rest need that one first.
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <memory>

namespace bench {
namespace {

constexpr JPH::ObjectLayer still = 0, moving = 1;

struct Layers final : JPH::BroadPhaseLayerInterface, JPH::ObjectVsBroadPhaseLayerFilter, JPH::ObjectLayerPairFilter {
    JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(static_cast<JPH::BroadPhaseLayer::Type>(layer));
    }
    bool ShouldCollide(JPH::ObjectLayer a, JPH::BroadPhaseLayer b) const override {
        return a == moving || b.GetValue() == moving;
    }
    bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override { return a == moving || b == moving; }
};

class BareJolt {
public:
    explicit BareJolt(const PhysicsScene& scene) : scene_(scene) {
        system_.Init(8192, 0, 131'072, 65'536, layers_, layers_, layers_);
        system_.SetPhysicsSettings({.mPenetrationSlop = scene.planar ? 0.004F : 0.01F});
        system_.SetGravity({0, -scene.gravity, 0});
        const JPH::RefConst<JPH::Shape> wall = new JPH::BoxShape(JPH::Vec3::sReplicate(PhysicsScene::wall_half));
        const JPH::RefConst<JPH::Shape> box = new JPH::BoxShape(JPH::Vec3::sReplicate(0.5F));
        const JPH::RefConst<JPH::Shape> ball = new JPH::SphereShape(0.5F);
        for (const PhysicsScene::Wall& w : scene.walls) add(wall, {w.x, w.y, w.z}, false);
        for (const PhysicsScene::Body& b : scene.bodies)
            bodies_.push_back(add(b.is_box ? box : ball, {b.x, b.y, b.z}, true));
        system_.OptimizeBroadPhase();
        for (int frame = 0; frame < PhysicsScene::settling_frames; ++frame) step();
    }

    Sample round() {
        const double time = scene_.time([&] { step(); });
        std::uint64_t sum = 0;
        for (const JPH::Body* body : bodies_) {
            const JPH::RVec3 at = body->GetPosition();
            sum = scene_.fold(sum, at.GetX(), at.GetY(), at.GetZ());
        }
        return {time, sum};
    }

private:
    JPH::Body* add(const JPH::Shape* shape, JPH::RVec3 position, bool dynamic) {
        JPH::BodyCreationSettings settings(shape, position, JPH::Quat::sIdentity(),
                                           dynamic ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static,
                                           dynamic ? moving : still);
        settings.mFriction = 0.5F;
        settings.mRestitution = dynamic ? 0.3F : 0;
        settings.mMaxLinearVelocity = 1e4F;
        settings.mMaxAngularVelocity = 500;
        settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
        if (scene_.planar) {
            settings.mAllowedDOFs = JPH::EAllowedDOFs::Plane2D;
            settings.mMotionQuality = JPH::EMotionQuality::Discrete;
            settings.mRestitution = settings.mLinearDamping = settings.mAngularDamping = 0;
        }
        // Ids decide the order in which contacts are solved.
        JPH::BodyInterface& bodies = system_.GetBodyInterfaceNoLock();
        JPH::Body* const body = bodies.CreateBodyWithID(JPH::BodyID(system_.GetNumBodies(), 0), settings);
        bodies.AddBody(body->GetID(), dynamic ? JPH::EActivation::Activate : JPH::EActivation::DontActivate);
        return body;
    }

    void step() {
        for (std::size_t i = ++frame_ % PhysicsScene::kick_period; i < bodies_.size(); i += PhysicsScene::kick_period) {
            bodies_[i]->SetLinearVelocity(bodies_[i]->GetLinearVelocity() + JPH::Vec3(0, PhysicsScene::kick, 0));
            system_.GetBodyInterfaceNoLock().ActivateBody(bodies_[i]->GetID());
        }
        system_.Update(1.0F / 60, scene_.planar ? 2 : 1, &scratch_, &jobs_);
    }

    PhysicsScene scene_;
    Layers layers_;
    JPH::TempAllocatorImpl scratch_{128 << 20};
    JPH::JobSystemThreadPool jobs_{JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, PhysicsScene::threads - 1};
    JPH::PhysicsSystem system_;
    std::vector<JPH::Body*> bodies_;
    std::size_t frame_ = 0;
};

} // namespace

Side jolt_side(const PhysicsScene& scene) {
    if (!JPH::Factory::sInstance) {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
    return [jolt = std::make_shared<BareJolt>(scene)] { return jolt->round(); };
}

} // namespace bench
