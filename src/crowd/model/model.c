#include <string.h>

#include "crowd/model/model.h"
#include "crowd/model/model_builder.h"
#include "crowd/shared/shared.h"

_Static_assert(LEVEL_LIMIT == TRP_CROWD_LEVELS && LEVEL_LIMIT == TRP_MAX_LODS + 1, "one limit, stated three times");

enum {
    MESH_LIMIT = 0x10000, /* a vertex names its mesh and its material in 16 bits each */
    MESHES_PER_CELL = 128
};

static uint32_t find_material(trp_crowd_model *model, const trp_material *source, bool baked)
{
    uint32_t index = 0;
    while (index < model->layout.material_count &&
           (model->materials[index].source != source || model->materials[index].baked != baked))
        index++;
    if (index == model->layout.material_count)
        model->materials[model->layout.material_count++] = (trp_model_material){.source = source, .baked = baked};
    return index;
}

static void mark_bindings(const trp_mesh *mesh, bool *used)
{
    for (size_t set = 0; set < (size_t)mesh->vertex_count * mesh->influence_sets; set++) {
        for (uint32_t i = 0; i < 4; i++)
            used[mesh->influences[set].palette_index[i]] |= mesh->influences[set].weight[i] > 0;
    }
}

/* Level 0 is the asset's own meshes. */
static trp_status list_parts(trp_model_builder *builder, uint32_t index, uint64_t *vertex_count,
                             uint64_t *triangle_count)
{
    const trp_asset *asset = builder->asset;
    const trp_lod *lod = index > 0 ? &asset->lods[index - 1] : NULL;
    trp_model_level *level = &builder->levels[index];
    level->part_count = lod ? lod->info.part_count : asset->info.mesh_count;
    level->parts = TRP_NEW(&builder->arena, trp_model_part, level->part_count);
    level->bindings_used = TRP_NEW(&builder->arena, bool, asset->info.palette_count);
    if (!level->parts || !level->bindings_used)
        return TRP_FAIL_MEMORY(builder->err);

    struct trp_level_layout *layout = &builder->model->layout.levels[index];
    layout->error_m = lod ? lod->info.error_m : 0;
    for (uint32_t i = 0; i < level->part_count; i++) {
        const trp_mesh *mesh = lod ? &lod->parts[i].mesh : &asset->meshes[i];
        const bool baked = mesh->flags & TRP_MESH_COLORS_BAKED;
        level->parts[i] =
            (trp_model_part){.mesh = mesh,
                             .source_mesh = lod ? lod->parts[i].source_mesh : i,
                             .material = find_material(builder->model, &asset->materials[mesh->material], baked),
                             .first_vertex = (uint32_t)*vertex_count};
        *vertex_count += mesh->vertex_count;
        *triangle_count += mesh->index_count / 3;
        builder->model->level_triangles[index] += mesh->index_count / 3;
        layout->morph_count = mesh->morph_starts ? asset->info.morph_count : layout->morph_count;
        mark_bindings(mesh, level->bindings_used);
    }
    return TRP_OK;
}

static void lay_out_palette(trp_model_builder *builder)
{
    const trp_asset_info *info = &builder->asset->info;
    const struct trp_model_layout *layout = &builder->model->layout;
    for (uint32_t binding = 0; binding < info->palette_count; binding++) {
        bool used = false;
        for (uint32_t level = 0; level < layout->level_count; level++)
            used |= builder->levels[level].bindings_used[binding];
        builder->palette_places[binding] = used ? builder->palette_count++ : 0;
    }
}

static void lay_out_posed(const trp_model_builder *builder, uint32_t layer_count)
{
    const trp_asset_info *info = &builder->asset->info;
    struct trp_model_layout *layout = &builder->model->layout;
    layout->appearance_cells = 2 + info->mesh_count / MESHES_PER_CELL;
    layout->posed_morphs = layout->appearance_cells + 3 * builder->palette_count;
    layout->posed_scratch = layout->posed_morphs + (info->morph_count + 3) / 4;
    layout->scratch_cells = 3 * layout->stack_size * (1 + layer_count);
    layout->posed_cells = layout->posed_scratch + layout->scratch_cells;
    layout->posed_cells += layout->posed_cells % 2; /* GPUs move memory 32 bytes at a time */
}

/* Lists every level's parts, and makes room for their indices, triangles and vertices. */
static trp_status lay_out(trp_model_builder *builder)
{
    const trp_asset_info *info = &builder->asset->info;
    trp_crowd_model *model = builder->model;
    if (info->mesh_count >= MESH_LIMIT || 2 * (uint64_t)info->material_count >= MESH_LIMIT)
        return TRP_FAIL(builder->err, TRP_ERR_LIMIT, "a crowd's asset may have %d meshes and %d materials at most",
                        MESH_LIMIT - 1, MESH_LIMIT / 2 - 1);
    model->materials = TRP_NEW(&model->arena, trp_model_material, 2 * (size_t)info->material_count);
    model->first_vertices = TRP_NEW(&model->arena, uint32_t, info->mesh_count);
    builder->palette_places = TRP_NEW(&builder->arena, uint32_t, info->palette_count);
    if (!model->materials || !model->first_vertices || !builder->palette_places)
        return TRP_FAIL_MEMORY(builder->err);

    uint64_t vertex_count = 0, triangle_count = 0;
    model->layout.level_count = 1 + builder->asset->lod_count;
    for (uint32_t level = 0; level < model->layout.level_count; level++)
        TRP_TRY(list_parts(builder, level, &vertex_count, &triangle_count));
    for (uint32_t i = 0; i < info->mesh_count; i++)
        model->first_vertices[i] = builder->levels[0].parts[i].first_vertex;
    lay_out_palette(builder);

    uint32_t indices = 0, triangles = 0;
    TRP_TRY(trp_model_reserve(builder, 3 * triangle_count / 4 + 1, &indices));
    TRP_TRY(trp_model_reserve(builder, triangle_count / 4 + 1, &triangles));
    model->layout.triangles = 4 * triangles;
    model->layout.triangle_bits = 1;
    while (triangle_count >> model->layout.triangle_bits)
        model->layout.triangle_bits++;
    return trp_model_reserve(builder, vertex_count * VERTEX_CELLS, &model->layout.vertices);
}

static trp_status build(trp_model_builder *builder, uint32_t layer_count)
{
    trp_crowd_model *model = builder->model;
    TRP_TRY(lay_out(builder));
    TRP_TRY(trp_build_bounds(builder, layer_count));
    TRP_TRY(trp_build_winding(builder));
    TRP_TRY(trp_build_materials(builder));
    for (uint32_t level = 0; level < model->layout.level_count; level++) {
        for (uint32_t i = 0; i < builder->levels[level].part_count; i++)
            TRP_TRY(trp_build_vertices(builder, &builder->levels[level].parts[i]));
    }
    uint32_t first_triangle = 0;
    for (uint32_t level = 0; level < model->layout.level_count; level++) {
        TRP_TRY(trp_build_triangles(builder, level, first_triangle));
        first_triangle += model->level_triangles[level];
    }
    TRP_TRY(trp_build_joint_orders(builder));
    lay_out_posed(builder, layer_count);
    return trp_gpu_buffer_create(builder->gpu, builder->cell_count * sizeof(trp_cell), builder->cells, &model->buffer,
                                 builder->err);
}

trp_status trp_model_acquire(trp_gpu *gpu, const trp_asset *asset, uint32_t layer_count, trp_crowd_model **model,
                             trp_error *err)
{
    for (trp_crowd_model *built = gpu->crowds->models; built; built = built->next) {
        if (built->asset == asset && built->layer_count == layer_count) {
            built->user_count++;
            *model = built;
            return TRP_OK;
        }
    }
    trp_crowd_model *made = trp_alloc(&gpu->allocator, 1, sizeof *made);
    if (!made)
        return TRP_FAIL_MEMORY(err);
    *made = (trp_crowd_model){gpu->crowds->models, asset, layer_count, .user_count = 1,
                              .arena = trp_arena_make(&gpu->allocator)};
    gpu->crowds->models = made;

    trp_model_builder builder = {
        .gpu = gpu, .asset = asset, .model = made, .arena = trp_arena_make(&gpu->allocator), .err = err};
    const trp_status status = build(&builder, layer_count);
    trp_free(&gpu->allocator, builder.cells);
    trp_arena_free(&builder.arena);
    if (status == TRP_OK)
        *model = made;
    else
        trp_model_release(gpu, made);
    return status;
}

void trp_model_release(trp_gpu *gpu, trp_crowd_model *model)
{
    if (!model || --model->user_count != 0)
        return;
    trp_crowd_model **link = &gpu->crowds->models;
    while (*link != model)
        link = &(*link)->next;
    *link = model->next;

    trp_gpu_buffer_destroy(gpu, &model->buffer);
    for (uint32_t i = 0; i < model->texture_count; i++)
        trp_texture_release(gpu, &gpu->crowds->textures, model->textures[i]);
    trp_arena_free(&model->arena);
    trp_free(&gpu->allocator, model);
}
