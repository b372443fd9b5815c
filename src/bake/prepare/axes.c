#include "bake/prepare/axes.h"

#include <stdlib.h>
#include <string.h>

#include "base/math3d.h"

/* Our axis i is sign[i] times the source's axis from[i]. */
typedef struct axis_map {
    uint32_t from[3];
    float sign[3];
    float handedness; /* -1 for a mirror */
    float unit_m;
} axis_map;

static axis_map make_map(const trp_source *source)
{
    axis_map map = {.unit_m = (float)source->unit_m, .handedness = 1};
    for (uint32_t i = 0; i < 3; i++) {
        map.from[i] = (uint32_t)abs((int)source->axes[i]) - 1;
        map.sign[i] = source->axes[i] < 0 ? -1.0F : 1.0F;
        map.handedness *= map.sign[i];
    }
    if (map.from[1] != (map.from[0] + 1) % 3)
        map.handedness = -map.handedness;
    return map;
}

/* These take any three floats in a row. */
static void map_vector(const axis_map *map, void *xyz, float factor)
{
    float old[3], mapped[3];
    memcpy(old, xyz, sizeof old);
    for (uint32_t i = 0; i < 3; i++)
        mapped[i] = old[map->from[i]] * map->sign[i] * factor;
    memcpy(xyz, mapped, sizeof mapped);
}

static void map_value(const axis_map *map, trp_source_path path, void *xyz)
{
    if (path == TRP_PATH_TRANSLATION) {
        map_vector(map, xyz, map->unit_m);
    } else if (path == TRP_PATH_ROTATION) {
        map_vector(map, xyz, map->handedness); /* a mirror turns the other way about the mirrored axis */
    } else if (path == TRP_PATH_SCALE) {
        const axis_map order_only = {{map->from[0], map->from[1], map->from[2]}, {1, 1, 1}, 1, 1};
        map_vector(&order_only, xyz, 1);
    }
}

static void map_vectors(const axis_map *map, trp_vec3 *vectors, uint32_t count, float factor)
{
    for (uint32_t i = 0; vectors && i < count; i++)
        map_vector(map, &vectors[i], factor);
}

static void map_matrix(const axis_map *map, trp_mat34 *matrix)
{
    const trp_mat34 old = *matrix;
    for (uint32_t row = 0; row < 3; row++) {
        const float *old_row = old.m[map->from[row]];
        for (uint32_t column = 0; column < 3; column++)
            matrix->m[row][column] = old_row[map->from[column]] * map->sign[row] * map->sign[column];
        matrix->m[row][3] = old_row[3] * map->sign[row] * map->unit_m;
    }
}

static void map_mesh(const axis_map *map, trp_source_mesh *mesh)
{
    map_vectors(map, mesh->positions, mesh->vertex_count, map->unit_m);
    map_vectors(map, mesh->normals, mesh->vertex_count, 1);
    for (size_t i = 0; mesh->tangents && i < mesh->vertex_count; i++) {
        map_vector(map, &mesh->tangents[4 * i], 1);
        mesh->tangents[4 * i + 3] *= map->handedness;
    }
    for (uint32_t i = 0; map->handedness < 0 && i < mesh->index_count; i += 3) {
        const uint32_t second = mesh->indices[i + 1];
        mesh->indices[i + 1] = mesh->indices[i + 2];
        mesh->indices[i + 2] = second;
    }
    map_matrix(map, &mesh->world_to_carrier);
    for (uint32_t i = 0; i < mesh->bone_count; i++)
        map_matrix(map, &mesh->bones[i].inverse_bind);
    for (uint32_t i = 0; i < mesh->targets.count; i++) {
        const trp_source_target *target = &mesh->targets.items[i];
        map_vectors(map, target->positions, target->count, map->unit_m);
        map_vectors(map, target->normals, target->count, 1);
    }
}

void trp_convert_axes(trp_source *source)
{
    if (source->unit_m == 1 && source->axes[0] == TRP_AXIS_X && source->axes[1] == TRP_AXIS_Y &&
        source->axes[2] == TRP_AXIS_Z)
        return;
    const axis_map map = make_map(source);
    for (uint32_t i = 0; i < source->nodes.count; i++) {
        trp_transform *rest = &source->nodes.items[i].rest;
        map_value(&map, TRP_PATH_TRANSLATION, &rest->translation);
        map_value(&map, TRP_PATH_ROTATION, &rest->rotation);
        map_value(&map, TRP_PATH_SCALE, &rest->scale);
    }
    for (uint32_t i = 0; i < source->meshes.count; i++)
        map_mesh(&map, &source->meshes.items[i]);
    for (uint32_t i = 0; i < source->springs.count; i++) {
        map_vector(&map, &source->springs.items[i].gravity, 1);
        source->springs.items[i].radius *= map.unit_m;
    }
    for (uint32_t i = 0; i < source->colliders.count; i++) {
        map_vector(&map, &source->colliders.items[i].from, map.unit_m);
        map_vector(&map, &source->colliders.items[i].to, map.unit_m);
        source->colliders.items[i].radius *= map.unit_m;
    }
    for (uint32_t i = 0; i < source->clips.count; i++) {
        for (uint32_t t = 0; t < source->clips.items[i].tracks.count; t++) {
            const trp_source_track *track = &source->clips.items[i].tracks.items[t];
            for (size_t k = 0; k < trp_track_value_count(track); k++)
                map_value(&map, track->path, &track->values[k * trp_path_components(track->path)]);
        }
    }
}
