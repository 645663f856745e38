// Follows varyings.glsl and peel.glsl, and goes around a user's fragment shader.

uniform vec4 cm_color;

layout(location = 0) out vec4 cm_pixel;

void cm_finish(vec4 color, float endless_line) {
    // Pink, as wherever there is no value.
    color = endless_line > 0.0 ? vec4(1.0, 0.24, 0.78, 1.0) : clamp(color, 0.0, 1.0);
#ifdef BLENDED
    cm_pixel = vec4(color.rgb, 1.0) * color.a * cm_color.a;
#else
    cm_pixel = vec4(color.rgb, 1.0);
#endif
#if defined(CUT_OFF) && defined(GL_ES)
    if (min(cm_margins.x, cm_margins.y) < 0.0) {
        discard;
    }
#endif
    cm_peel();
}
