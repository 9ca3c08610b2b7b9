// The callbacks that all foes share. A script gets one by importing it.
import {shockwave, sparks} from "./effects.js";
import {between} from "./util.js";

/** @type {Orrery.on_hit} */
export function on_hit(entity) {
    const [x, y] = Transform.get_position(entity);
    sparks(x + between(-24, 24), y + between(-24, 24), 0.3, "#ffb060");
}

/** @type {Orrery.on_death} */
export function on_death(entity) {
    const [x, y] = Transform.get_position(entity);
    const {points, blast} = Entity.get(entity, "Foe");
    Event.send("scored", entity, points);
    sparks(x, y, blast, "#ff4890");
    if (blast <= 1) return Audio.play_sound("sounds/pop.ogg", 0.4, between(0.85, 1.25));
    Audio.play_sound("sounds/boom.ogg", 0.9);
    Event.send("shake", entity, 4 * blast);
    shockwave(x, y, 60 * blast, "#ff70a0");
}
