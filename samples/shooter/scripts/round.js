// The rules. A round's stage goes from "hives" to "queen", and ends as "won" or "lost".
import {shockwave} from "./effects.js";
import {named} from "./util.js";

/** @type {(name: string, text: string) => void} */
const write = (name, text) => Entity.set(named(name), "ui_text", "text", text);

/** @type {Orrery.init} */
function init() {
    Event.on("scored");
}

/** @type {(entity: Entity, points: number) => void} */
function on_scored(entity, points) {
    const round = Entity.get(entity, "Round");
    if (round.stage == "won" || round.stage == "lost") return;
    Entity.set(entity, "Round", "score", round.score + points);
    write("Score", String(round.score + points));
}

/** @type {Orrery.update} */
function update(entity) {
    if (Input.is_action_just_pressed("quit")) Scene.load("title.scene");
    const stage = Entity.get(entity, "Round", "stage");
    if (stage == "won" || stage == "lost") return;

    const player = Entity.find_by_name("Player"), queen = Entity.find_by_name("Queen");
    const hives = Entity.query("Hive").length;
    if (!player) {
        end(entity, "lost");
    } else if (hives > 0) {
        write("Goal", `Hives left: ${hives}`);
    } else if (stage == "hives") {
        Entity.set(entity, "Round", "stage", "queen");
        Entity.spawn_prefab("queen");
        shockwave(0, 210, 700, "#ffb060");
        Health.heal(player, 100);
    } else if (queen) {
        const {current, max} = Entity.get(queen, "health");
        write("Goal", `The queen: ${Math.ceil(100 * current / max)}%`);
    } else {
        on_scored(entity, 10 * Math.round(Entity.get(player, "health", "current")));
        for (const foe of Entity.query("Foe")) Health.damage(foe, 1000);
        Entity.remove(player, "defense");
        end(entity, "won");
    }
}

/** @type {(entity: Entity, stage: "won" | "lost") => void} */
function end(entity, stage) {
    const score = Entity.get(entity, "Round", "score");
    const best = Math.max(score, Number(Game.load_data("best")) || 0);
    Game.save_data("best", best);
    Entity.set(entity, "Round", "stage", stage);
    write("Goal", "");
    write("Verdict", stage == "won" ? "The night is yours" : "Your light went out");
    write("Result", `Score ${score}      Best ${best}`);
    Audio.stop(entity);
    // The last explosion has its moment before the panel covers it.
    Entity.add(entity, "timer", {duration: 1.2});
}

/** @type {Orrery.on_timer} */
function on_timer(entity) {
    Entity.set(named("End"), "ui_element", "visible", true);
    Audio.play_sound(Entity.get(entity, "Round", "stage") == "won" ? "sounds/win.ogg" : "sounds/lose.ogg");
}
