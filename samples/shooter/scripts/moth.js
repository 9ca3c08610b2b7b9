// The package `flock` does the flying.
import {on_death} from "./foe.js";

/** @type {Orrery.init} */
function init(entity) {
    Entity.set(entity, "boid", "target", Entity.find_by_name("Player") ?? Entity.find_by_name("Lantern"));
}
