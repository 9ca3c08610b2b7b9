#pragma once

#include <orrery/behaviours/ease.hpp>
#include <orrery/ecs/entity.hpp>
#include <orrery/reflect/fwd.hpp>

#include <string>

namespace orrery {

enum class OnComplete : std::uint8_t { Stop, Loop, PingPong, Despawn };

/// Takes one number of the entity's components from one value to another. To start it again, set `elapsed` to 0.
struct Tween {
    /// A path such as `point_light.radius`, or PositionX, PositionY, PositionZ, Rotation, Scale, ScaleX, ScaleY, ScaleZ
    /// or Opacity.
    std::string target = "PositionX";
    float from = 0;
    float to = 1;
    float duration = 1;
    float elapsed = 0;
    Ease ease = Ease::Linear;
    OnComplete on_complete = OnComplete::Stop;
    /// While a PingPong is on its way back.
    bool reversed = false;
    /// One that has stopped leaves its target alone.
    bool finished = false;
    /// Whether this frame has a value to write.
    bool due = false;
    /// What rounding took from `elapsed`: see seconds.hpp.
    float carry = 0;

    static void describe(reflect::Describe<Tween>& type);
};

/// A tween has reached its end, or that of a lap. At most one a frame for each tween.
struct TweenEnded {
    Entity entity;
};

} // namespace orrery
