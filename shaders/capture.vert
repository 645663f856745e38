// Follows place.glsl. Its outputs are read back and nothing is drawn.

out vec3 cm_position;
out vec3 cm_normal;
out float cm_has_value;

void main() {
    cm_has_value = float(cm_locate(cm_place, cm_pin, cm_position, cm_normal));
    gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
}
