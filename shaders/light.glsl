// Lighting in view space, and the studio's plastic.

uniform vec4 cm_light; // With w = 0, a direction.
uniform vec4 cm_eye; // Likewise.
uniform vec3 cm_up;
uniform float cm_ambient;
uniform float cm_specular;

// Zero stays zero.
vec3 cm_unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

vec3 cm_toward(vec4 target, vec3 position) {
    return cm_unit(target.xyz - target.w * position);
}

#if !defined(STUDIO) && !defined(TEXTBOOK)
// The factor on the surface's colour, and in alpha the white highlight.
vec4 cm_lighting(vec3 position, vec3 normal) {
    const vec3 SKY = vec3(1.12, 1.18, 1.28);
    const vec3 SOIL = vec3(0.88, 0.82, 0.72);
    vec3 to_light = cm_toward(cm_light, position);
    vec3 halfway = cm_unit(to_light + cm_toward(cm_eye, position));
    float diffuse = max(dot(normal, to_light), 0.0);
    float gloss = clamp(dot(normal, halfway), 0.0, 1.1);
    // The 64th power.
    for (int i = 0; i < 6; i++) {
        gloss *= gloss;
    }
    vec3 ambient = cm_ambient * mix(SOIL, SKY, 0.5 + 0.5 * dot(normal, cm_up));
    float highlight = cm_specular * gloss * min(8.0 * diffuse, 1.0);
    // Colours are in sRGB, where half the light is well over half the value.
    diffuse += 0.45 * diffuse * max(1.0 - diffuse, 0.0);
    return vec4(ambient + 1.05 * (1.0 - cm_ambient) * diffuse, highlight);
}
#endif

// The normal of the plane of two edges, on the side that the eye sees.
vec3 cm_facet_normal(vec3 position, vec3 edge, vec3 other_edge) {
    vec3 normal = cm_unit(cross(cm_unit(edge), cm_unit(other_edge)));
    return dot(normal, cm_toward(cm_eye, position)) < 0.0 ? -normal : normal;
}
