import {on_death, on_hit} from "./foe.js";
import {launch} from "./util.js";

/** @type {Orrery.on_timer} */
function on_timer(entity) {
    const player = Entity.find_by_name("Player");
    if (!player) return;
    const [x, y] = Transform.get_position(entity);
    const [to_x, to_y] = Transform.get_position(player);
    const aim = Math.atan2(to_y - y, to_x - x);
    const {current, max} = Entity.get(entity, "health");
    const spread = current < max / 2 ? 3 : 1;
    for (let i = -spread; i <= spread; ++i) launch("ember", x, y, aim + i * 0.3, 230);
    for (const side of [0, Math.PI]) launch("moth", x, y, side, 340);
}
