// One instance a segment: a rectangle on the screen, large enough for the round ends.

layout(location = 0) in vec3 start;
layout(location = 1) in vec3 end;
layout(location = 2) in vec4 start_color;
layout(location = 3) in vec4 end_color;

uniform mat4 view_from_world;
uniform mat4 clip_from_view;
uniform vec2 half_viewport; // In pixels, like the next two.
uniform float radius;
uniform float lift; // Toward the eye.

out vec2 on_stroke; // Pixels along it from its start, and across it.
flat out float span;
flat out vec4 first_color;
flat out vec4 last_color;

vec4 project(vec3 world) {
    vec4 seen = view_from_world * vec4(world, 1.0);
    vec4 clip = clip_from_view * seen;
    float pixel_size = abs(clip.w / (clip_from_view[1][1] * half_viewport.y));
    vec4 lifted = clip + clip_from_view[2] * lift * pixel_size;
    if (clip.z > -clip.w && lifted.w > 0.0) {
        clip.z = max(lifted.z / lifted.w, -1.0) * clip.w;
    }
    return clip;
}

// Narrows `part` to where a signed distance, given at both ends, is not negative.
void keep_inside(inout vec2 part, float first, float last) {
    if (first < 0.0 && last < 0.0) {
        part = vec2(1.0, 0.0);
    } else if (first < 0.0) {
        part.x = max(part.x, first / (first - last));
    } else if (last < 0.0) {
        part.y = min(part.y, first / (first - last));
    }
}

void main() {
    float reach = radius + 1.0;
    vec4 a = project(start), b = project(end);
    // Cutting to the near plane and the sides keeps the ends at sensible pixels.
    vec3 bound = vec3(1.0 + reach / half_viewport, 1.0);
    vec2 part = vec2(0.0, 1.0);
    for (int axis = 0; axis < 3; axis++) {
        keep_inside(part, bound[axis] * a.w + a[axis], bound[axis] * b.w + b[axis]);
        keep_inside(part, bound[axis] * a.w - a[axis], bound[axis] * b.w - b[axis]);
    }
    vec4 first = mix(a, b, part.x), last = mix(a, b, part.y);
    first /= first.w;
    last /= last.w;

    vec2 run = (last.xy - first.xy) * half_viewport;
    span = length(run);
    vec2 along = span > 1e-3 ? run / span : vec2(1.0, 0.0);
    vec2 corner = reach * (2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0);
    bool is_last = corner.x > 0.0;
    on_stroke = corner + vec2(is_last ? span : 0.0, 0.0);
    gl_Position = is_last ? last : first;
    gl_Position.xy += (corner.x * along + corner.y * vec2(-along.y, along.x)) / half_viewport;
    if (!(part.x <= part.y)) {
        gl_Position = vec4(0.0, 0.0, 2.0, 1.0);
    }
    first_color = mix(start_color, end_color, part.x);
    last_color = mix(start_color, end_color, part.y);
}
