#pragma once

#include "viewport/gizmo.hpp"

#include <orrery/components/transform.hpp>

namespace orrery::editor {

/// The steps that a drag goes by. With 0, it goes by the roundest that the eye cannot tell from none.
struct Steps {
    float length = 0, degrees = 0, factor = 0;
};

/// What a drag has done so far, about the gizmo's origin.
struct Motion {
    Vec3 shift{0, 0, 0};
    Vec3 axis{0, 0, 1};
    float degrees = 0;
    /// Along the gizmo's axes.
    Vec3 factors{1, 1, 1};
};

/// The transform that does that in the world, for an entity whose parent has that pose. What the motion does not
/// touch keeps its very value, as does all that cannot be done under a parent which is scaled to nothing.
Transform moved(const Transform& start, const Mat4& parent, const Gizmo& gizmo, const Motion& motion);

/// The nearest multiple of the step.
float snapped(float value, float step);
/// The greatest power of ten that is no greater.
float round_step(float length);

/// Turns the mouse's way into a Motion.
class GizmoDrag {
public:
    GizmoDrag(const Gizmo& gizmo, Grip grip, const Lens& lens, Vec2 pixel);

    /// Where the mouse means nothing, as above the horizon, the motion stays as it was.
    const Motion& follow(const Lens& lens, Vec2 pixel, const Steps& steps);

    const Gizmo& gizmo() const { return gizmo_; }
    Grip grip() const { return grip_; }
    const Motion& motion() const { return motion_; }

private:
    void shift(const Lens& lens, Vec2 pixel, float step);
    void turn(const Lens& lens, Vec2 pixel, float step);
    void stretch(const Lens& lens, Vec2 pixel, float step);

    Gizmo gizmo_;
    Grip grip_;
    Vec2 first_pixel_, last_pixel_;
    /// Of the plane that the mouse moves in, and where it took hold of that.
    Vec3 normal_;
    std::optional<Vec3> held_;
    /// It counts whole turns too.
    float swept_ = 0;
    Motion motion_;
};

} // namespace orrery::editor
