// A binomial blur nine texels long. Each outer tap lands between two texels and reads both.

uniform sampler2D picture;
uniform vec2 texel_step;

in vec2 uv;
layout(location = 0) out vec4 pixel;

float both_sides(float texels) {
    return texture(picture, uv + texels * texel_step).r + texture(picture, uv - texels * texel_step).r;
}

void main() {
    float sum = 70.0 * texture(picture, uv).r + 84.0 * both_sides(4.0 / 3.0) + 9.0 * both_sides(28.0 / 9.0);
    pixel = vec4(sum / 256.0);
}
