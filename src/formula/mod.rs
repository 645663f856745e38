//! Text to an expression graph, and from that graph derivatives, CPU values and GLSL.
