// Goes around a user's fragment shader. A pixel holds the line of a loop that had to be stopped.

layout(location = 0) out vec4 cm_pixel;

void cm_finish(vec4 color, float endless_line) {
    int line = int(endless_line);
    // The colour must count for something, or the compiler drops the user's code.
    cm_pixel = vec4(vec3(line & 255, line >> 8 & 255, line >> 16) / 255.0, dot(color, color));
}
