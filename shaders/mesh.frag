// Follows the lighting, texture.glsl, varyings.glsl and peel.glsl. Colours stay in sRGB throughout.

uniform vec4 cm_color;
uniform vec4 cm_back_color; // Its alpha is the strength of the tint.
uniform vec3 cm_ramp[9];
uniform mat3 cm_world_from_view;
uniform float cm_shadow_strength;

layout(location = 0) out vec4 cm_pixel;

// What varies over the surface, before cm_color multiplies it.
vec4 pattern() {
    vec4 color = vec4(1.0);
#ifdef RAMP
    color.rgb = cm_ramp[0];
    for (int i = 0; i < 8; i++) {
        color.rgb = mix(color.rgb, cm_ramp[i + 1], clamp(8.0 * cm_height - float(i), 0.0, 1.0));
    }
#endif
#ifdef VERTEX_COLORS
    color *= cm_vertex_color;
#endif
#ifdef TEXTURED
    vec4 texel = cm_texel(cm_uv);
#ifndef BLENDED
    texel.rgb = mix(vec3(1.0), texel.rgb, texel.a);
#endif
    color *= texel;
#endif
    return color;
}

#ifdef SLOPE_NORMALS
vec3 seen_normal() {
    return cm_facet_normal(cm_position, dFdx(cm_position), dFdy(cm_position));
}
#elif defined(PHONG) || defined(SHOW_NORMALS)
vec3 smooth_normal() {
#ifdef NORMALIZE
    return cm_unit(cm_normal);
#else
    return cm_normal;
#endif
}
#endif

void main() {
    vec4 marking = pattern();
    vec4 color = cm_color * marking;
    // A back face keeps the lights and darks of its pattern, but not the hues.
    vec3 back = cm_back_color.rgb * (0.55 + 0.45 * dot(marking.rgb, vec3(0.3, 0.6, 0.1)));
    color.rgb = mix(color.rgb, back, gl_FrontFacing ? 0.0 : cm_back_color.a);
    float side = gl_FrontFacing ? 1.0 : -1.0;

#if defined(SHADOW)
    color.rgb = vec3(cm_height < -0.01 ? 0.0 : cm_shadow_strength / (1.0 + 2.5 * max(cm_height, 0.0)));
#elif defined(SHOW_UV)
    color.rgb = vec3(cm_uv, 0.0);
#elif defined(SHOW_NORMALS) && defined(SLOPE_NORMALS)
    color.rgb = 0.5 + 0.5 * side * (cm_world_from_view * seen_normal());
#elif defined(SHOW_NORMALS)
    color.rgb = 0.5 + 0.5 * smooth_normal();
#elif defined(FLAT) || defined(GOURAUD) || defined(PHONG)
#if defined(WHOLE_TRIANGLES)
    vec4 light = cm_front_light;
#elif defined(FLAT)
    vec4 light = cm_lighting(cm_last_position, seen_normal());
#elif defined(GOURAUD)
    vec4 light = gl_FrontFacing ? cm_front_light : cm_back_light;
#else
    vec4 light = cm_lighting(cm_position, side * smooth_normal());
#ifdef SEE_THROUGH
    // A slanting ray goes farther through the sheet, which draws the outline of each fold.
    float facing = abs(dot(cm_unit(cm_normal), cm_toward(cm_eye, cm_position)));
    color.a = 1.0 - pow(max(1.0 - color.a, 1e-6), 1.0 / max(facing, 0.2));
#endif
#endif
#if defined(PORCELAIN) && defined(BLENDED)
    // A glaze reflects as much when the body under it is clear, which makes it look like glass.
    float glaze = min(light.a, 1.0) * min(8.0 * color.a, 1.0);
    float cover = mix(color.a, 1.0, glaze);
    color = vec4(mix(color.rgb * light.rgb * color.a, vec3(1.0), glaze) / max(cover, 1e-6), cover);
#elif defined(TEXTBOOK)
    color.rgb = min(color.rgb * light.rgb + light.a, 1.0);
#else
    color.rgb = mix(color.rgb * light.rgb, vec3(1.0), min(light.a, 1.0));
#endif
#endif

#ifdef BLENDED
    cm_pixel = vec4(clamp(color.rgb, 0.0, 1.0) * color.a, color.a);
#else
    cm_pixel = vec4(color.rgb, 1.0);
#endif

#ifdef COMPUTED
    if (cm_hole != 0.0) {
        discard;
    }
#endif
#if defined(CUT_OFF) && defined(GL_ES)
    if (min(cm_margins.x, cm_margins.y) < 0.0) {
        discard;
    }
#endif
#if defined(PEELED) && defined(BLENDED)
    // The clear parts of a leaf's texture must not use up the layers.
    if (color.a < 0.002) {
        discard;
    }
#endif
    cm_peel();
}
