// The built-in shading. On OpenGL a host's shading_source takes this file's place.
vec3 trp_shade(trp_surface surface)
{
    return trp_lit(surface);
}
