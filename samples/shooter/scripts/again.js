/** @type {Orrery.on_click} */
export function on_click() {
    Scene.load("arena.scene");
}
