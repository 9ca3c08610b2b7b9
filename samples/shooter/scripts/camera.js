import {between} from "./util.js";

let shake = 0;

/** @type {Orrery.init} */
function init() {
    Event.on("shake");
}

/** @type {(entity: Entity, pixels: number) => void} */
function on_shake(entity, pixels) {
    shake = Math.max(shake, Math.min(pixels, 24));
}

/** @type {Orrery.update} */
function update(entity, dt) {
    shake *= Math.exp(-7 * dt);
    Entity.set(entity, "camera", "offset", [between(-shake, shake), between(-shake, shake)]);
}
