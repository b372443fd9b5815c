// One triangle over the whole target, and an instance for each view.
layout(location = 0) flat out uint view;

void main()
{
    view = uint(gl_InstanceIndex);
    gl_Position = vec4(gl_VertexIndex == 1 ? 3.0 : -1.0, gl_VertexIndex == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
