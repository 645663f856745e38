// Reads the picture that is wrapped on a mesh.

#ifdef TEXTURED
uniform sampler2D cm_picture;
uniform float cm_level_bias;

#ifdef SHOW_LEVELS
uniform vec3 cm_level_colors[8];
uniform float cm_last_level;

// The mipmap level that counts most here, by OpenGL's rule.
int cm_level(vec2 uv) {
    vec2 texels = uv * vec2(textureSize(cm_picture, 0));
    float squeeze = max(length(dFdx(texels)), length(dFdy(texels)));
    return int(clamp(log2(max(squeeze, 1e-9)) + cm_level_bias + 0.5, 0.0, cm_last_level));
}
#endif

vec4 cm_texel(vec2 uv) {
    vec4 texel = texture(cm_picture, uv, cm_level_bias);
#ifdef SHOW_LEVELS
    texel.rgb = cm_level_colors[cm_level(uv)] * (0.75 + 0.25 * dot(texel.rgb, vec3(0.3, 0.6, 0.1)));
#endif
    return texel;
}
#endif
