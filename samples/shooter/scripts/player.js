import {shockwave, sparks} from "./effects.js";
import {between, launch, named} from "./util.js";

const top_speed = 330;
const seconds_a_shot = 0.11;
const seconds_a_pulse = 3.5;
const pulse_radius = 260;
const pillar_reach = 50;

/** @type {(negative: string, positive: string) => number} */
const axis = (negative, positive) => +Input.is_action_pressed(positive) - +Input.is_action_pressed(negative);

/** @type {Orrery.update} */
function update(entity, dt) {
    fly(entity, dt);
    aim(entity);
    shoot(entity, dt);
    Entity.set(named("Hull"), "ui_progress_bar", "value", Entity.get(entity, "health", "current"));
    Entity.set(named("Charge"), "ui_progress_bar", "value", Entity.get(entity, "Gun", "charge"));
}

/** @type {(entity: Entity, dt: number) => void} */
function fly(entity, dt) {
    const right = axis("left", "right") + Input.get_axis("LeftX"), up = axis("down", "up") - Input.get_axis("LeftY");
    const speed = top_speed / Math.max(1, Math.hypot(right, up));
    const grip = 1 - Math.exp(-10 * dt);
    const now = Entity.get(entity, "velocity");
    Entity.set(entity, "velocity", {x: now.x + (right * speed - now.x) * grip, y: now.y + (up * speed - now.y) * grip});

    const [x, y] = Transform.get_position(entity);
    for (const pillar of Entity.query("Pillar")) {
        const [middle_x, middle_y] = Transform.get_position(pillar);
        if (Math.hypot(x - middle_x, y - middle_y) >= pillar_reach) continue;
        const away = Math.atan2(y - middle_y, x - middle_x);
        Transform.set_position(entity, middle_x + Math.cos(away) * pillar_reach, middle_y + Math.sin(away) * pillar_reach);
    }
}

let aims_by_stick = false;

/** @param {Entity} entity */
function aim(entity) {
    const right = Input.get_axis("RightX"), up = -Input.get_axis("RightY");
    if (right || up) {
        aims_by_stick = true;
        return Transform.set_rotation(entity, Math.atan2(up, right));
    }
    if (Input.get_mouse_delta().some(Boolean)) aims_by_stick = false;
    if (aims_by_stick) return;
    const [x, y] = Transform.get_position(entity);
    const [mouse_x, mouse_y] = Input.get_mouse_world_position();
    Transform.set_rotation(entity, Math.atan2(mouse_y - y, mouse_x - x));
}

/** @type {(entity: Entity, dt: number) => void} */
function shoot(entity, dt) {
    const [x, y] = Transform.get_position(entity);
    const gun = Entity.get(entity, "Gun");
    // What is left over counts towards the next shot, so the rate of fire does not depend on the frame rate.
    gun.reload = gun.reload > 0 ? gun.reload - dt : 0;
    gun.charge = Math.min(1, gun.charge + dt / seconds_a_pulse);
    if (gun.reload <= 0 && Input.is_action_pressed("fire")) {
        gun.reload += seconds_a_shot;
        const angle = Transform.get_rotation(entity) + between(-0.035, 0.035);
        launch("shot", x + Math.cos(angle) * 24, y + Math.sin(angle) * 24, angle, 950);
        Audio.play_sound("sounds/shot.ogg", 0.3, between(0.94, 1.06));
    }
    if (gun.charge == 1 && Input.is_action_just_pressed("pulse")) {
        gun.charge = 0;
        pulse(x, y);
    }
    Entity.set(entity, "Gun", gun);
}

/**
 * Burns the moths that are close, and throws the rest back.
 * @type {(x: number, y: number) => void}
 */
function pulse(x, y) {
    for (const moth of Entity.query("boid")) {
        const [moth_x, moth_y] = Transform.get_position(moth);
        if (Math.hypot(moth_x - x, moth_y - y) < pulse_radius * 0.6) Health.damage(moth, 10);
    }
    Flock.scatter(x, y, pulse_radius * 1.5, 800);
    shockwave(x, y, pulse_radius, "#70d8ff");
    Audio.play_sound("sounds/pulse.ogg", 0.7);
}

/** @type {Orrery.on_hit} */
function on_hit(entity) {
    const [x, y] = Transform.get_position(entity);
    sparks(x, y, 0.8, "#ff5040");
    Event.send("shake", entity, 7);
    Audio.play_sound("sounds/hurt.ogg", 0.6);
}

/** @type {Orrery.on_death} */
function on_death(entity) {
    const [x, y] = Transform.get_position(entity);
    sparks(x, y, 6, "#60c8ff");
    Entity.set(named("Hull"), "ui_progress_bar", "value", 0);
    Audio.play_sound("sounds/boom.ogg");
}
