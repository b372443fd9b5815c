#include "bake/mesh/bone_mesh.h"

#include "base/math3d.h"

enum {
    BONE_VERTICES = 6,
    BONE_INDICES = 24
};

/* An octahedron, widest a little way from its head, that moves with one palette entry. */
static void add_bone(trp_source_mesh *mesh, uint32_t entry, trp_vec3 head, trp_vec3 tail, float radius)
{
    const trp_vec3 along = trp_vec3_sub(tail, head);
    const trp_vec3 waist = trp_vec3_add(head, trp_vec3_scale(along, 0.2F));
    const trp_vec3 side = trp_vec3_scale(trp_vec3_perpendicular(along), radius);
    const trp_vec3 front = trp_vec3_cross(trp_vec3_normalize(along), side);
    const trp_vec3 points[BONE_VERTICES] = {trp_vec3_add(waist, side),
                                            trp_vec3_add(waist, front),
                                            trp_vec3_sub(waist, side),
                                            trp_vec3_sub(waist, front),
                                            head,
                                            tail};
    const uint32_t first = mesh->vertex_count;
    for (uint32_t i = 0; i < BONE_VERTICES; i++) {
        mesh->positions[first + i] = points[i];
        mesh->influences[first + i] = (trp_source_influence){entry, 1};
        mesh->influence_starts[first + i + 1] = first + i + 1;
    }
    mesh->vertex_count += BONE_VERTICES;
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t next = (i + 1) % 4;
        const uint32_t two_faces[] = {4, next, i, 5, i, next};
        for (uint32_t k = 0; k < TRP_COUNT_OF(two_faces); k++)
            mesh->indices[mesh->index_count++] = first + two_faces[k];
    }
}

trp_status trp_make_bone_mesh(const trp_baker *baker, const trp_mat34 *rest_model, trp_source_mesh *mesh)
{
    const trp_asset *asset = baker->asset;
    trp_arena *arena = baker->reader->arena;
    const size_t count = asset->info.palette_count;
    *mesh = (trp_source_mesh){.name = "bones", .material = TRP_NONE, .flat = true, .bone_count = (uint32_t)count};
    mesh->indices = TRP_NEW(arena, uint32_t, count * BONE_INDICES);
    mesh->positions = TRP_NEW(arena, trp_vec3, count * BONE_VERTICES);
    mesh->influences = TRP_NEW(arena, trp_source_influence, count * BONE_VERTICES);
    mesh->influence_starts = TRP_NEW(arena, uint32_t, count * BONE_VERTICES + 1);
    uint32_t *entry_of_joint = TRP_NEW(arena, uint32_t, asset->info.joint_count);
    if (!mesh->indices || !mesh->positions || !mesh->influences || !mesh->influence_starts || !entry_of_joint)
        return TRP_FAIL_MEMORY(baker->reader->err);

    const float thickest = (asset->info.size_m > 0 ? asset->info.size_m : 1) / 80;
    for (uint32_t entry = 0; entry < count; entry++) {
        const uint32_t index = asset->bindings[entry].joint;
        const trp_joint *joint = &asset->joints[index];
        const trp_vec3 place = trp_mat34_column(&rest_model[index], 3);
        entry_of_joint[index] = entry;
        if (joint->authored_parent != TRP_NONE && asset->joints[joint->authored_parent].kind == joint->kind) {
            const trp_vec3 head = trp_mat34_column(&rest_model[joint->authored_parent], 3);
            const float length = trp_vec3_distance(head, place);
            if (length > 0)
                add_bone(mesh, entry_of_joint[joint->authored_parent], head, place, fminf(length / 6, thickest));
        } else {
            const trp_vec3 reach = {0, thickest, 0};
            add_bone(mesh, entry, trp_vec3_sub(place, reach), trp_vec3_add(place, reach), thickest);
        }
    }
    return TRP_OK;
}
