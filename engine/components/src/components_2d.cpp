#include <orrery/app/app.hpp>
#include <orrery/components.hpp>
#include <orrery/components/camera_2d.hpp>
#include <orrery/components/camera_follow.hpp>
#include <orrery/components/character_controller.hpp>
#include <orrery/components/collider_2d.hpp>
#include <orrery/components/joint_2d.hpp>
#include <orrery/components/material.hpp>
#include <orrery/components/rigid_body_2d.hpp>
#include <orrery/components/sprite.hpp>
#include <orrery/components/sprite_animator.hpp>
#include <orrery/components/text.hpp>
#include <orrery/components/unlit.hpp>

namespace orrery {

void components_2d(App& app) {
    app.import(core_components);
    app.component<Sprite>("sprite");
    app.component<SpriteAnimator>("sprite_animator");
    app.event<ClipEnded>("clip_ended");
    app.component<Text>("text");
    app.component<Material2D>("material");
    app.component<Unlit>("unlit");
    app.component<Camera2D>("camera");
    app.component<CameraFollow2D>("camera_follow");
    app.component<RigidBody2D>("rigid_body");
    app.component<Collider2D>("collider");
    app.component<Joint2D>("joint");
    app.component<CharacterController2D>("character_controller");
}

} // namespace orrery
