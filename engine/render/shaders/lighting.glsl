// Metallic-roughness shading. Light is scaled so that intensity 1 on a white matte surface that faces it gives 1.

vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

float fifth_power(float x) {
    return x * x * x * x * x;
}

struct Point {
    vec3 position;
    vec3 normal;
    vec3 to_eye;
    float facing; // the cosine between the last two
    vec3 diffuse;
    vec3 specular; // the share reflected head on
    float roughness;
};

Point make_point(vec3 position, vec3 normal, vec3 base, float metallic, float roughness) {
    vec3 to_eye = unit(-position);
    base = max(base, 0);
    metallic = clamp(metallic, 0, 1);
    // A perfect mirror would show a light as a point that falls between pixels.
    return Point(position, normal, to_eye, clamp(dot(normal, to_eye), 1e-3, 1), base * (1 - metallic),
                 mix(vec3(0.04), min(base, 1), metallic), clamp(roughness, 0.08, 1));
}

// Lambert's diffuse, and a GGX highlight with Schlick's Fresnel term and a linear fit to Smith's masking.
vec3 reflected(Point p, vec3 to_light, float incidence) {
    vec3 halfway = unit(to_light + p.to_eye);
    float aligned = min(max(dot(p.normal, halfway), 0), 1);
    float alpha = p.roughness * p.roughness;
    float spread = aligned * aligned * (alpha * alpha - 1) + 1;
    float masking = mix(2 * incidence * p.facing, incidence + p.facing, alpha);
    vec3 fresnel = mix(p.specular, vec3(1), fifth_power(1 - clamp(dot(halfway, p.to_eye), 0, 1)));
    return (p.diffuse + fresnel * (0.5 * alpha * alpha / (spread * spread * masking))) * incidence;
}

vec3 direct_light(Point p, vec3 smooth_normal) {
    vec3 sum = vec3(0);
    if (scene.directional_lights > 0) {
        vec3 to_light = -scene.lights[0].direction;
        float incidence = dot(p.normal, to_light);
        if (incidence > 0)
            sum = scene.lights[0].color * reflected(p, to_light, incidence) * unshadowed(p.position, smooth_normal);
    }
    for (int i = 1; i < scene.directional_lights; ++i) {
        vec3 to_light = -scene.lights[i].direction;
        float incidence = dot(p.normal, to_light);
        if (incidence > 0) sum += scene.lights[i].color * reflected(p, to_light, incidence);
    }
    for (int i = scene.directional_lights; i < scene.light_count; ++i) {
        // In units of the light's radius.
        vec3 away = (scene.lights[i].position - p.position) * scene.lights[i].inverse_radius;
        float squared = dot(away, away);
        if (squared < 1 && dot(p.normal, away) > 0) {
            float inverse = inversesqrt(max(squared, 1e-30));
            vec3 to_light = away * inverse;
            float cone = dot(scene.lights[i].direction, -to_light) * scene.lights[i].cone_scale;
            float reach = 1 - squared * inverse;
            float share = reach * reach * smoothstep(0, 1, cone + scene.lights[i].cone_offset);
            sum += scene.lights[i].color * reflected(p, to_light, dot(p.normal, to_light)) * share;
        }
    }
    return sum;
}

// A matte surface gathers the sky and the ground by how it leans. A polished one mirrors a horizon, near which both
// are brightest: that line is what makes a metal read as metal.
vec3 ambient_light(Point p) {
    vec3 gathered = mix(scene.ground_light, scene.sky_light, p.normal.y * 0.5 + 0.5);
    float height = 2 * p.facing * p.normal.y - p.to_eye.y;
    float blur = 0.02 + p.roughness * p.roughness * 1.5;
    float low = 1 - min(abs(height), 1);
    float polish = 1 - p.roughness;
    float haze = 1 + polish * (0.5 + 2 * low * low);
    vec3 mirrored = mix(scene.ground_light, scene.sky_light, smoothstep(-1, 1, height / blur)) * haze;
    vec3 fresnel = mix(p.specular, max(vec3(polish * polish), p.specular), fifth_power(1 - p.facing));
    return gathered * p.diffuse * (1 - fresnel) + mirrored * fresnel;
}

// Leaves colours below the knee alone. Above it the brightest channel nears 1 and the hue is kept, until very bright
// light pales towards white.
vec3 roll_off(vec3 color) {
    const float knee = 0.8;
    color = clamp(color, 0, 1e6);
    float peak = max(max(color.r, color.g), max(color.b, knee));
    float excess = peak - knee;
    float shown = knee + (1 - knee) * excess / (excess + 1 - knee);
    float lost = peak - shown;
    return mix(color * (shown / peak), vec3(shown), lost / (lost + 8));
}
