// Each effect is an entity that removes itself.

/**
 * Sparks, and a flash of light.
 * @type {(x: number, y: number, size: number, color: string) => void}
 */
export function sparks(x, y, size, color) {
    const reach = Math.sqrt(size), seconds = 0.45 * reach;
    Entity.spawn({
        transform: {position: [x, y]},
        lifetime: {remaining: seconds},
        unlit: {},
        particle_emitter: {
            texture_id: "art/glow.png", blend_mode: "Additive", z_order: 9, burst_count: Math.ceil(22 * size), drag: 3,
            speed: [40, 320 * reach], lifetime: [seconds / 2, seconds], size_start: [10, 24 * reach],
            color_start: "#fff0d0", color_end: color + "40",
        },
        point_light: {color, radius: 170 * reach, casts_shadows: size > 1},
        tween: {target: "point_light.intensity", from: 3 * reach, to: 0, duration: seconds, ease: "EaseOutCubic"},
    });
}

/** @type {(x: number, y: number, radius: number, color: string) => void} */
export function shockwave(x, y, radius, color) {
    const ring = Entity.spawn({
        transform: {position: [x, y], scale: [0.1, 0.1]},
        tween: {target: "Scale", from: 0.1, to: 1, duration: 0.45, ease: "EaseOutCubic", on_complete: "Despawn"},
    });
    Entity.spawn({
        parent: ring,
        transform: {},
        sprite: {texture_id: "art/ring.png", size: [2 * radius, 2 * radius], color, z_order: 9},
        material: {material_id: "unlit", blend_mode: "Additive"},
        tween: {target: "Opacity", from: 1, to: 0, duration: 0.45},
    });
}
