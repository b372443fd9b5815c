#include "terrain.h"

#include <math.h>

float terrain_height(float x, float z)
{
    return 0.85F * sinf(0.36F * z) + 0.5F * sinf(0.4F * x);
}

trp_vec3 terrain_normal(float x, float z)
{
    const float step = 0.05F;
    const float fall_x = terrain_height(x - step, z) - terrain_height(x + step, z);
    const float fall_z = terrain_height(x, z - step) - terrain_height(x, z + step);
    const float length = hypotf(hypotf(fall_x, fall_z), 2 * step);
    return (trp_vec3){fall_x / length, 2 * step / length, fall_z / length};
}
