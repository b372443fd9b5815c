#version 430 core

out vec2 screen;

// One triangle that covers the viewport.
void main()
{
    screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(screen, 0.0, 1.0);
}
