// Jolt finds hits in the order of its trees, which depends on their history. Nothing here depends on that order.
#include "jolt/solver.hpp"

#include <Jolt/Physics/Collision/AABoxCast.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace orrery::physics {
namespace {

template <class F>
struct Only final : JPH::BodyFilter {
    explicit Only(F function) : wanted(function) {}
    bool ShouldCollide(const JPH::BodyID& id) const override { return wanted(id.GetIndex()); }

    F wanted;
};

/// Gives each hit to a function, which returns how far along the search need still go.
template <class Base, class F>
struct Collector final : Base {
    explicit Collector(F function) : take(function) {}
    void AddHit(const typename Base::ResultType& hit) override {
        this->UpdateEarlyOutFraction(std::min(this->GetEarlyOutFraction(), take(hit)));
    }

    F take;
};

} // namespace

std::optional<Hit3D> Simulation::cast_ray(const Ray3D& ray) const {
    if (!solver_->system) return std::nullopt;
    const auto rank = [&](const JPH::RayCastResult& hit) {
        return std::tuple(hit.mFraction, spec(hit.mBodyID.GetIndex()).entity, hit.mSubShapeID2.GetValue());
    };
    std::optional<JPH::RayCastResult> best;
    const auto take = [&](const JPH::RayCastResult& hit) {
        if (!best || rank(hit) < rank(*best)) best = hit;
        return best->mFraction * 1.001F + 1e-7F; // far enough that a tie is still seen
    };
    Collector<JPH::CastRayCollector, decltype(take)> collector(take);
    const Only filter(
        [&](Handle body) { return spec(body).entity != ray.ignore && (ray.hits_sensors || !spec(body).sensor); });
    const JPH::RRayCast cast(to_jolt(ray.origin), to_jolt(ray.direction * ray.max_distance));
    solver_->system->GetNarrowPhaseQueryNoLock().CastRay(cast, {}, collector, {}, {}, filter);
    if (!best) return std::nullopt;

    const Handle body = best->mBodyID.GetIndex();
    const JPH::RVec3 point = cast.GetPointOnRay(best->mFraction);
    const Vec3 normal = best->mFraction > 0
                            ? from_jolt(solver_->bodies[body]->GetWorldSpaceSurfaceNormal(best->mSubShapeID2, point))
                            : -ray.direction;
    return Hit3D{spec(body).entity, from_jolt(point), normal, best->mFraction * ray.max_distance};
}

void Simulation::sweep(Handle body, Vec3 direction, float length, std::vector<SweepHit>& hits) const {
    hits.clear();
    if (spec(body).sensor || spec(body).shape.kind == ShapeSpec::Kind::None) return;
    const JPH::Body& moved = *solver_->bodies[body];
    const JPH::RVec3 origin = moved.GetCenterOfMassPosition();
    const auto take = [&](const JPH::ShapeCastResult& hit) {
        const Handle other = hit.mBodyID2.GetIndex();
        const JPH::Vec3 normal = -hit.mPenetrationAxis.NormalizedOr(to_jolt(direction));
        const JPH::Vec3 face =
            solver_->bodies[other]->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, origin + hit.mContactPointOn2);
        hits.push_back({hit.mFraction > 0 ? hit.mFraction * length : -hit.mPenetrationDepth, other, from_jolt(normal),
                        face.Dot(normal) > 0.99F});
        return FLT_MAX;
    };
    Collector<JPH::CastShapeCollector, decltype(take)> collector(take);
    const Only filter(
        [&](Handle other) { return other != body && !spec(other).sensor && !are_joined(spec(body), spec(other)); });
    JPH::ShapeCastSettings settings;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    settings.mReturnDeepestPoint = true;
    const JPH::RShapeCast cast(moved.GetShape(), JPH::Vec3::sOne(), moved.GetCenterOfMassTransform(),
                               to_jolt(direction * length));
    solver_->system->GetNarrowPhaseQueryNoLock().CastShape(cast, settings, origin, collector, {}, {}, filter);
    std::ranges::sort(hits, {}, [](const SweepHit& hit) {
        return std::tuple(hit.distance, hit.body, -hit.normal.y, hit.normal.x, hit.normal.z, hit.on_face);
    });
}

void Simulation::find_along(const Box& box, Point motion, std::vector<Handle>& bodies) const {
    bodies.clear();
    if (!solver_->system) return;
    const auto take = [&](const JPH::BroadPhaseCastResult& hit) {
        if (spec(hit.mBodyID.GetIndex()).shape.figure.shared) bodies.push_back(hit.mBodyID.GetIndex());
        return FLT_MAX;
    };
    Collector<JPH::CastShapeBodyCollector, decltype(take)> collector(take);
    const auto inward = [&](Point point) { return to_jolt(space_.inward(Vec3(point, 0))); };
    // Wider by more than a float's rounding.
    const Box wide = box.widened(1e-6 * (glm::length(box.middle()) + glm::length(motion)) + space_.slop());
    solver_->system->GetBroadPhaseQuery().CastAABox({{inward(wide.min), inward(wide.max)}, inward(motion)}, collector);
    std::ranges::sort(bodies);
}

} // namespace orrery::physics
