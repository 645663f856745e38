// Follows light.glsl. Phong's and Blinn's equations, which scene/reflection.rs also works out.

#ifdef TEXTBOOK
uniform float cm_diffuse;
uniform float cm_shininess;

vec4 cm_lighting(vec3 position, vec3 normal) {
    vec3 to_light = cm_toward(cm_light, position), to_eye = cm_toward(cm_eye, position);
#ifdef BLINN
    float cosine = dot(normal, cm_unit(to_light + to_eye));
#else
    float cosine = dot(reflect(-to_light, normal), to_eye);
#endif
    // `pow` is undefined at 0, and overflows for a normal that is too long.
    float gloss = cosine > 0.0 ? min(pow(cosine, cm_shininess), 1e6) : float(cm_shininess == 0.0);
    return vec4(vec3(cm_ambient + cm_diffuse * max(dot(normal, to_light), 0.0)), cm_specular * gloss);
}
#endif
