/* A blend shape's offsets, from control points to vertices. */
#include "import/fbx/mesh/mesh.h"

static bool all_zero(fbx_reals reals)
{
    for (uint32_t i = 0; i < reals.count; i++) {
        if (reals.items[i] != 0)
            return false;
    }
    return true;
}

static trp_status read_shape(fbx_mesh *mesh, const fbx_channel *channel, uint32_t index)
{
    const fbx_tree *tree = &mesh->scene->document.tree;
    const fbx_record *record = channel->shapes[index].record;
    fbx_offsets *shape = TRP_PUSH(mesh->arena, &mesh->shapes);
    if (!shape)
        return TRP_FAIL_MEMORY(tree->reader->err);
    shape->morph = channel->first_morph + index;
    TRP_TRY(trp_fbx_integers(tree, mesh->arena, record, "Indexes", &shape->points));
    TRP_TRY(trp_fbx_reals(tree, mesh->arena, record, "Vertices", &shape->positions));
    TRP_TRY(trp_fbx_reals(tree, mesh->arena, record, "Normals", &shape->normals));
    if (shape->positions.count / 3 < shape->points.count)
        return TRP_FAIL(tree->reader->err, TRP_ERR_CORRUPT, "blend shape '%.*s' has fewer offsets than indices",
                        FBX_QUOTE(channel->name));
    for (uint32_t i = 0; i < shape->points.count; i++) {
        if (shape->points.items[i] < 0 || shape->points.items[i] >= mesh->point_count) {
            TRP_TRY(trp_warn(tree->reader, "blend shape '%.*s' has offsets for no vertex, which are dropped",
                             FBX_QUOTE(channel->name)));
            break;
        }
    }
    if (shape->normals.count / 3 != shape->points.count || all_zero(shape->normals))
        shape->normals.count = 0;
    if (channel->mask.count == shape->points.count)
        shape->mask = channel->mask;
    return TRP_OK;
}

trp_status trp_fbx_read_shapes(fbx_mesh *mesh)
{
    for (uint32_t i = 0; i < mesh->scene->channels.count; i++) {
        const fbx_channel *channel = &mesh->scene->channels.items[i];
        for (uint32_t shape = 0; channel->geometry == mesh->geometry && shape < channel->shape_count; shape++)
            TRP_TRY(read_shape(mesh, channel, shape));
    }
    return TRP_OK;
}

/* The last of the part's vertices that an offset moves, or TRP_NONE. */
static uint32_t last_moved(const fbx_mesh *mesh, const fbx_offsets *shape, uint32_t offset)
{
    const int64_t point = shape->points.items[offset];
    return point >= 0 && point < mesh->point_count ? mesh->last_vertex[point] : TRP_NONE;
}

static void fill_target(const fbx_mesh *mesh, const fbx_offsets *shape, trp_source_target *target)
{
    for (uint32_t i = 0; i < shape->points.count; i++) {
        const float share = shape->mask.count ? (float)shape->mask.items[i] / 100 : 1;
        for (uint32_t v = last_moved(mesh, shape, i); v != TRP_NONE; v = mesh->vertices[v].previous) {
            const trp_vec3 offset = trp_mat34_direction(&mesh->placement, fbx_vec3_at(shape->positions.items, i));
            target->vertices[target->count] = v;
            target->positions[target->count] = trp_vec3_scale(offset, share);
            if (target->normals) {
                const trp_vec3 turn = fbx_vec3_at(shape->normals.items, i);
                const trp_vec3 direction = trp_vec3_normalize(trp_mat34_direction(&mesh->normal_placement, turn));
                const float length = trp_vec3_length(turn) * share;
                target->normals[target->count] = trp_vec3_scale(direction, isfinite(length) ? length : 0);
            }
            target->count++;
        }
    }
}

static trp_status add_shape(const fbx_mesh *mesh, const fbx_offsets *shape, trp_source_mesh *part)
{
    trp_reader *reader = mesh->scene->reader;
    TRP_TRY(trp_reserve_decompressed(reader, (uint64_t)shape->points.count + 1));
    uint32_t count = 0;
    for (uint32_t i = 0; i < shape->points.count; i++) {
        for (uint32_t v = last_moved(mesh, shape, i); v != TRP_NONE; v = mesh->vertices[v].previous, count++)
            TRP_TRY(trp_reserve_decompressed(reader, sizeof(uint32_t) + 2 * sizeof(trp_vec3)));
    }
    if (count == 0)
        return TRP_OK;
    trp_source_target *target = TRP_PUSH(reader->arena, &part->targets);
    if (!target)
        return TRP_FAIL_MEMORY(reader->err);
    const bool has_normals = part->normals && shape->normals.count > 0;
    *target = (trp_source_target){.morph = shape->morph,
                                  .vertices = TRP_NEW(reader->arena, uint32_t, count),
                                  .positions = TRP_NEW(reader->arena, trp_vec3, count),
                                  .normals = has_normals ? TRP_NEW(reader->arena, trp_vec3, count) : NULL};
    if (!target->vertices || !target->positions || (has_normals && !target->normals))
        return TRP_FAIL_MEMORY(reader->err);
    fill_target(mesh, shape, target);
    return TRP_OK;
}

trp_status trp_fbx_add_shapes(const fbx_mesh *mesh, trp_source_mesh *part)
{
    for (uint32_t i = 0; i < mesh->shapes.count; i++)
        TRP_TRY(add_shape(mesh, &mesh->shapes.items[i], part));
    return TRP_OK;
}
