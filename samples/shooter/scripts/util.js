/**
 * An entity that the scene is known to have.
 * @param {string} name
 */
export function named(name) {
    const entity = Entity.find_by_name(name);
    if (!entity) throw new Error(`the scene has no entity named ${name}`);
    return entity;
}

/** @type {(low: number, high: number) => number} */
export const between = (low, high) => low + (high - low) * Math.random();

/**
 * Spawns a prefab that flies off at an angle.
 * @type {(prefab: string, x: number, y: number, angle: number, speed: number) => Entity}
 */
export const launch = (prefab, x, y, angle, speed) => Entity.spawn_prefab(prefab, {
    transform: {position: [x, y], rotation: angle},
    velocity: {x: Math.cos(angle) * speed, y: Math.sin(angle) * speed},
});
