import {on_click} from "./again.js";
import {between, launch, named} from "./util.js";

/** @type {Orrery.init} */
function init() {
    const best = Game.load_data("best");
    if (best) Entity.set(named("Best"), "ui_text", "text", `Best: ${best}`);
    for (let i = 0; i < 36; ++i) launch("moth", between(-600, 600), between(-330, 330), between(0, 2 * Math.PI), 150);
}

/** @type {Orrery.update} */
function update() {
    if (Input.is_action_just_pressed("quit")) Game.quit();
}
