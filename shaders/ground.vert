// A strip that zigzags across a regular polygon around the unit disc.

uniform mat4 clip_from_disc;
uniform int corners;

out vec2 on_disc; // Along world X and Z.

void main() {
    float half_side = radians(180.0) / float(corners);
    float angle = 2.0 * half_side * float((gl_VertexID + 1) / 2);
    on_disc = vec2(cos(angle), (gl_VertexID & 1) == 1 ? -sin(angle) : sin(angle)) / cos(half_side);
    gl_Position = clip_from_disc * vec4(on_disc.x, 0.0, on_disc.y, 1.0);
}
