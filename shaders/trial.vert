// Goes around a user's vertex shader, to hand back what it makes.

layout(location = 0) in vec3 cm_place;
layout(location = 2) in vec3 cm_given_normal;
layout(location = 3) in vec2 cm_given_uv;

out vec4 cm_out_clip;
out vec3 cm_out_position;
out vec3 cm_out_normal;
out vec2 cm_out_uv;
out float cm_out_endless_line;

void cm_capture(vec3 position, vec3 normal, vec2 uv, float endless_line) {
    cm_out_clip = gl_Position;
    cm_out_position = position;
    cm_out_normal = normal;
    cm_out_uv = uv;
    cm_out_endless_line = endless_line;
    // The first three vertices cover the viewport, so that the fragment shader can be tried too.
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
    gl_PointSize = 1.0;
}
