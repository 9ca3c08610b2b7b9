#include "jolt/figure_shape.hpp"

#include "plane/seams.hpp"

#include <Jolt/Physics/Body/MassProperties.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/PhysicsMaterial.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

namespace orrery::physics {
namespace {

constexpr JPH::EShapeSubType figure_type = JPH::EShapeSubType::User8;

JPH::SubShapeID id_of(const Piece& piece) {
    JPH::SubShapeID id;
    id.SetValue(piece.id);
    return id;
}

/// The solver takes a contact's points in turn, and starting at one end leans a tall stack until it falls. So edges
/// that lie together get a point in the middle, to go first.
template <class Visit>
void each_point(const Manifold& manifold, double reach, const Visit& visit) {
    const auto& [one, two] = manifold.gaps;
    if (manifold.count == 2 && std::max(one.distance, two.distance) <= reach)
        visit(Gap{(one.distance + two.distance) / 2, one.normal, (one.point + two.point) / 2.0});
    for (const Gap& gap : std::span(manifold.gaps).first(manifold.count))
        if (gap.distance <= reach) visit(gap);
}

/// A round body that rests `sink` deep in its floor would bump over the corner of the next collider. So a corner that
/// it only skims is taken as lower by more than that.
Manifold skimming(Manifold contact, const Convex& round, const Convex& floor, double sink) {
    if (contact.count != 1 || round.radius == 0 || floor.radius > 0 || floor.edges() == 0) return contact;
    Gap& gap = contact.gaps[0];
    const Point up = floor.normal(facing_edge(floor, gap.normal));
    const double height = glm::dot(round.at(round.farthest(-up)) - gap.point, up) - round.radius;
    if (glm::dot(up, gap.normal) > 1 - 1e-9 || height < -2 * sink) return contact;
    gap.distance += 1.5 * sink;
    return gap.distance < sink / 4 ? contact : Manifold();
}

class FigureShape final : public JPH::Shape {
public:
    FigureShape(const BodySpec& spec, const Space& space)
        : Shape(JPH::EShapeType::User4, figure_type),
          figure_(spec.shape.figure.shared),
          length_(space.length()),
          sink_(space.slop()),
          is_dynamic_(spec.traits.type == BodyType::Dynamic),
          is_swept_(is_dynamic_ && spec.traits.is_swept) {
        if (!is_dynamic_) return;
        const Spread spread = figure_->spread();
        const double kilograms = spread.area * spec.density / (double{space.metre()} * space.metre());
        centre_ = Vec2(spread.centre); // as Jolt will have it
        mass_ = kilograms > 0 ? std::clamp(static_cast<float>(kilograms), min_mass, 1e12F) : 1;
        gyration_ = std::max(static_cast<float>(spread.gyration / (length_ * length_)), min_size * min_size);
        padding_ = std::max(2 * sink_ - spread.thickness, 0.0);
        thickness_ = static_cast<float>((spread.thickness + padding_) / length_);
    }

    static void collide(const Shape* first, const Shape* second, JPH::Vec3Arg /*scale*/, JPH::Vec3Arg /*scale*/,
                        JPH::Mat44Arg first_pose, JPH::Mat44Arg second_pose, const JPH::SubShapeIDCreator& /*id*/,
                        const JPH::SubShapeIDCreator& /*id*/, const JPH::CollideShapeSettings& settings,
                        JPH::CollideShapeCollector& collector, const JPH::ShapeFilter& /*filter*/) {
        // Only the second of a pair has its seams looked after.
        const bool swapped = cast(second).figure_->is_convex() && !cast(first).figure_->is_convex();
        const FigureShape &a = cast(swapped ? second : first), &b = cast(swapped ? first : second);
        const Place place = b.place_of(swapped ? first_pose : second_pose);
        const Place mover = a.place_of(swapped ? second_pose : first_pose).within(place);
        const double padding = a.padding_ + b.padding_, reach = settings.mMaxSeparationDistance * b.length_;
        const Seams seams(*b.figure_, b.sink_);
        const JPH::BodyID other = JPH::TransformedShape::sGetBodyID(collector.GetContext());
        each_pair(*a.figure_, mover, {0, 0}, reach + padding, *b.figure_,
                  [&](const Piece& own, Convex placed, const Piece& theirs) {
                      placed.radius += padding;
                      if (a.slips_past(b, placed, theirs)) return;
                      Manifold contact = seams.contact(placed, theirs, reach);
                      if (!b.is_dynamic_ && b.figure_->is_convex())
                          contact = skimming(contact, placed, theirs.convex(), b.sink_);
                      // Jolt gathers the hits that have one normal into one manifold.
                      each_point(contact, reach, [&](const Gap& gap) {
                          const JPH::CollideShapeResult hit(
                              b.inward(place.outer(gap.point + gap.normal * gap.distance)),
                              b.inward(place.outer(gap.point)), b.inward(place.turn(-gap.normal) * b.length_),
                              static_cast<float>(-gap.distance / b.length_), id_of(own), id_of(theirs), other);
                          if (!collector.ShouldEarlyOut()) collector.AddHit(swapped ? hit.Reversed() : hit);
                      });
                  });
    }

    /// `moving` is in the space of the second shape's centre of mass.
    static void sweep_against(const JPH::ShapeCast& moving, const JPH::ShapeCastSettings& /*settings*/,
                              const Shape* second, JPH::Vec3Arg /*scale*/, const JPH::ShapeFilter& /*filter*/,
                              JPH::Mat44Arg second_pose, const JPH::SubShapeIDCreator& /*id*/,
                              const JPH::SubShapeIDCreator& /*id*/, JPH::CastShapeCollector& collector) {
        const FigureShape &a = cast(moving.mShape), &b = cast(second);
        // Without ccd, a body is stopped only where it or the scenery is a line, which any fall would take it through.
        const bool is_asked = a.is_swept_ || b.is_swept_;
        if (!is_asked && b.is_dynamic_) return;
        const Place place = b.place_of(second_pose);
        const Place mover = a.place_of(moving.mCenterOfMassStart).within({-b.centre_});
        const Point motion = Point(moving.mDirection.GetX(), moving.mDirection.GetY()) * b.length_;
        const Seams seams(*b.figure_, b.sink_);
        const JPH::BodyID other = JPH::TransformedShape::sGetBodyID(collector.GetContext());
        each_pair(*a.figure_, mover, motion, a.padding_ + b.padding_, *b.figure_,
                  [&](const Piece& own, Convex placed, const Piece& theirs) {
                      const bool is_line = own.is_line() || theirs.is_line();
                      if (!is_asked && !is_line) return;
                      placed.radius += a.padding_ + b.padding_;
                      const std::optional<Impact> impact = sweep(placed, motion, theirs.convex());
                      if (!impact || impact->time >= collector.GetEarlyOutFraction()) return;
                      const Gap& gap = impact->gap;
                      placed.shift = motion * impact->time;
                      // A stop costs it the rest of the substep, so what the next contact can undo is left to that.
                      const double depth = -glm::dot(motion, gap.normal) * (1 - impact->time);
                      if (!is_asked && depth < a.thickness_ * a.length_ / 2) return;
                      if (seams.hides(placed, theirs, gap) || a.slips_past(b, placed, theirs)) return;
                      const Point point = middle_of_contact(placed, theirs.convex(), gap, b.sink_);
                      collector.AddHit({static_cast<float>(impact->time),
                                        b.inward(place.outer(point + gap.normal * std::min(gap.distance, 0.0))),
                                        b.inward(place.outer(point)), b.inward(place.turn(-gap.normal) * b.length_),
                                        false, id_of(own), id_of(theirs), other});
                  });
    }

    JPH::Vec3 GetCenterOfMass() const override { return inward(centre_); }
    JPH::AABox GetLocalBounds() const override {
        const Box box = figure_->bounds().widened(sink_ + padding_);
        return {inward(box.min - centre_) - JPH::Vec3::sAxisZ(), inward(box.max - centre_) + JPH::Vec3::sAxisZ()};
    }
    float GetInnerRadius() const override { return thickness_; }
    JPH::MassProperties GetMassProperties() const override { return {mass_, JPH::Mat44::sScale(mass_ * gyration_)}; }
    JPH::uint GetSubShapeIDBitsRecursive() const override { return JPH::SubShapeID::MaxBits; }
    const JPH::PhysicsMaterial* GetMaterial(const JPH::SubShapeID& /*id*/) const override {
        return JPH::PhysicsMaterial::sDefault;
    }

    // A step calls none of these, and 2D queries go to the figure itself.
    // NOLINTBEGIN(*-named-parameter)
    JPH::Vec3 GetSurfaceNormal(const JPH::SubShapeID&, JPH::Vec3Arg) const override { std::abort(); }
    void GetSubmergedVolume(JPH::Mat44Arg, JPH::Vec3Arg, const JPH::Plane&, float&, float&, JPH::Vec3&) const override {
        std::abort();
    }
    bool CastRay(const JPH::RayCast&, const JPH::SubShapeIDCreator&, JPH::RayCastResult&) const override {
        std::abort();
    }
    void CastRay(const JPH::RayCast&, const JPH::RayCastSettings&, const JPH::SubShapeIDCreator&,
                 JPH::CastRayCollector&, const JPH::ShapeFilter&) const override {
        std::abort();
    }
    void CollidePoint(JPH::Vec3Arg, const JPH::SubShapeIDCreator&, JPH::CollidePointCollector&,
                      const JPH::ShapeFilter&) const override {
        std::abort();
    }
    void CollideSoftBodyVertices(JPH::Mat44Arg, JPH::Vec3Arg, const JPH::CollideSoftBodyVertexIterator&, JPH::uint,
                                 int) const override {
        std::abort();
    }
    void GetTrianglesStart(GetTrianglesContext&, const JPH::AABox&, JPH::Vec3Arg, JPH::QuatArg,
                           JPH::Vec3Arg) const override {
        std::abort();
    }
    int GetTrianglesNext(GetTrianglesContext&, int, JPH::Float3*, const JPH::PhysicsMaterial**) const override {
        std::abort();
    }
    Stats GetStats() const override { std::abort(); }
    float GetVolume() const override { std::abort(); }
    // NOLINTEND(*-named-parameter)

private:
    static const FigureShape& cast(const Shape* shape) { return *static_cast<const FigureShape*>(shape); }

    /// A body rests a little way into its floor, and would catch on the side of the next collider that is flush with
    /// it.
    bool slips_past(const FigureShape& other, const Convex& own, const Piece& theirs) const {
        return is_dynamic_ != other.is_dynamic_ && is_graze(own, theirs.convex(), 2 * sink_);
    }

    JPH::Vec3 inward(Point point) const { return to_jolt(Vec3(point / length_, 0)); }
    /// Where the figure's origin is, when its centre of mass is at that pose.
    Place place_of(JPH::Mat44Arg pose) const {
        const Place centre{Point(from_jolt(pose.GetTranslation())) * length_,
                           glm::normalize(Point(from_jolt(pose.GetAxisX())))};
        return {centre.outer(-centre_), centre.x_axis};
    }

    Figure::Shared figure_;
    double length_;
    double sink_;
    bool is_dynamic_;
    bool is_swept_;
    Point centre_{0, 0};
    /// A dynamic line is given some thickness, or it would sink through any other.
    double padding_ = 0;
    // In the solver's lengths, and only of a dynamic body.
    float mass_ = 1;
    float gyration_ = 1;
    float thickness_ = 1;
};

} // namespace

JPH::RefConst<JPH::Shape> make_figure_shape(const BodySpec& spec, const Space& space) {
    return new FigureShape(spec, space);
}

void register_figure_shape() {
    JPH::CollisionDispatch::sRegisterCollideShape(figure_type, figure_type, FigureShape::collide);
    JPH::CollisionDispatch::sRegisterCastShape(figure_type, figure_type, FigureShape::sweep_against);
}

} // namespace orrery::physics
