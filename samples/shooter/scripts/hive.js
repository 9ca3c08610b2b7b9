import {on_death, on_hit} from "./foe.js";
import {between, launch} from "./util.js";

const most_moths = 60;

/** @type {Orrery.on_timer} */
function on_timer(entity) {
    if (Entity.query("boid").length >= most_moths) return;
    const [x, y] = Transform.get_position(entity);
    for (let i = 0; i < Entity.get(entity, "Hive", "brood"); ++i) launch("moth", x, y, between(0, 2 * Math.PI), 320);
}
