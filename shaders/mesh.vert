// Follows place.glsl, the lighting and varyings.glsl.

layout(location = 2) in vec3 cm_given_normal;
layout(location = 3) in vec2 cm_given_uv;
layout(location = 4) in vec4 cm_given_color;
// The two corners before this one. For a triangle's last corner they are the rest of it.
layout(location = 5) in vec3 cm_first_place;
layout(location = 6) in vec3 cm_second_place;
#if defined(COMPUTED) && defined(WHOLE_TRIANGLES)
layout(location = 7) in uint cm_first_pin;
layout(location = 8) in uint cm_second_pin;
#else
const uint cm_first_pin = 0u, cm_second_pin = 0u;
#endif

uniform mat4 cm_clip_from_model;
uniform mat4 cm_view_from_model;
uniform mat3 cm_normal_matrix;
uniform mat3 cm_texture_from_uv;
uniform vec4 cm_height_from_model;
uniform vec2 cm_shown_heights;
uniform vec2 cm_cuts; // 1 for each of those that counts.

void main() {
    vec3 position, normal;
    bool has_value = cm_locate(cm_place, cm_pin, position, normal);
    if (!has_value) {
        position = normal = vec3(0.0);
    }
    gl_Position = cm_clip_from_model * vec4(position, 1.0);
    vec3 seen = (cm_view_from_model * vec4(position, 1.0)).xyz;

#ifdef COMPUTED
    cm_hole = has_value ? 0.0 : 1.0;
    // So far outside that clipping leaves almost nothing to discard.
    if (!has_value) {
        gl_Position = vec4(0.0, 0.0, -1e6, 1.0);
    }
#endif

#ifdef CUT_OFF
    vec2 margins = vec2(position.y - cm_shown_heights.x, cm_shown_heights.y - position.y);
#ifdef GL_ES
    cm_margins = mix(vec2(1.0), margins, cm_cuts);
#else
    gl_ClipDistance[0] = margins.x;
    gl_ClipDistance[1] = margins.y;
#endif
#endif

#ifdef GIVEN_NORMALS
    normal = cm_given_normal;
#endif
    normal = cm_normal_matrix * normal;
#ifdef NORMALIZE
    normal = cm_unit(normal);
#endif

#if defined(PHONG) || defined(SLOPE_NORMALS)
    cm_position = seen;
#endif
#if defined(FLAT) && defined(SLOPE_NORMALS)
    cm_last_position = seen;
#endif
#if (defined(PHONG) || defined(SHOW_NORMALS)) && !defined(SLOPE_NORMALS)
    cm_normal = normal;
#endif
#ifdef GOURAUD
    cm_front_light = cm_lighting(seen, normal);
    cm_back_light = cm_lighting(seen, -normal);
#endif
#ifdef WHOLE_TRIANGLES
    vec3 edges[2];
    for (int i = 0; i < 2; i++) {
        vec3 corner, unused;
        vec3 place = i == 0 ? cm_first_place : cm_second_place;
        cm_locate(place, i == 0 ? cm_first_pin : cm_second_pin, corner, unused);
        edges[i] = mat3(cm_view_from_model) * (corner - position);
    }
    vec3 middle = seen + (edges[0] + edges[1]) / 3.0;
    cm_front_light = cm_lighting(middle, cm_facet_normal(middle, edges[0], edges[1]));
#endif

#ifdef TEXTURED
    cm_uv = (cm_texture_from_uv * vec3(cm_given_uv, 1.0)).xy;
#endif
#ifdef SHOW_UV
    cm_uv = cm_given_uv;
#endif
#ifdef VERTEX_COLORS
    cm_vertex_color = cm_given_color;
#endif
#if defined(RAMP) || defined(SHADOW)
    cm_height = dot(cm_height_from_model, vec4(position, 1.0));
#endif
}
