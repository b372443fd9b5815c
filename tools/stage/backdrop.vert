#version 430 core

#ifdef VULKAN
#define VERTEX gl_VertexIndex
#else
#define VERTEX gl_VertexID
#endif

layout(location = 0) out vec2 screen;

// One triangle that covers the viewport.
void main()
{
    screen = vec2(VERTEX & 1, VERTEX >> 1) * 4.0 - 1.0;
    gl_Position = vec4(screen, 0.0, 1.0);
}
