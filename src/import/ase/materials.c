/* Standard and multi materials, with their bitmaps. */
#include "base/color.h"
#include "base/math3d.h"
#include "import/ase/scene.h"
#include "import/image/image.h"

static void set_color(float *linear, trp_vec3 srgb, float factor)
{
    const float channels[] = {srgb.x, srgb.y, srgb.z};
    for (uint32_t c = 0; c < 3; c++)
        linear[c] = trp_srgb_to_linear(trp_clamp(channels[c], 0, 1)) * trp_clamp(factor, 0, 1);
}

/* 3ds Max offsets the image, then turns and tiles it about its centre. Its V runs up, and ours down. */
static trp_status read_placement(const trp_ase_file *file, const trp_ase_entry *block, trp_map *map)
{
    float u_offset = 0, v_offset = 0, u_tiling = 1, v_tiling = 1, angle = 0;
    TRP_TRY(trp_ase_float(file, block, "UVW_U_OFFSET", &u_offset));
    TRP_TRY(trp_ase_float(file, block, "UVW_V_OFFSET", &v_offset));
    TRP_TRY(trp_ase_float(file, block, "UVW_U_TILING", &u_tiling));
    TRP_TRY(trp_ase_float(file, block, "UVW_V_TILING", &v_tiling));
    TRP_TRY(trp_ase_float(file, block, "UVW_ANGLE", &angle));
    const float rows[2][2] = {{u_tiling * cosf(angle), -u_tiling * sinf(angle)},
                              {v_tiling * sinf(angle), v_tiling * cosf(angle)}};
    for (uint32_t i = 0; i < 2; i++) {
        map->uv_transform[i][0] = rows[i][0];
        map->uv_transform[i][1] = rows[i][1];
        map->uv_transform[i][2] = 0.5F - rows[i][0] * (0.5F + u_offset) - rows[i][1] * (0.5F - v_offset);
    }
    return TRP_OK;
}

static trp_status read_map(const trp_ase_file *file, const trp_ase_entry *block, trp_material *material)
{
    trp_map *map = trp_ase_is(block, "MAP_DIFFUSE")     ? &material->base_color_map
                   : trp_ase_is(block, "MAP_SPECULAR")  ? &material->specular_map
                   : trp_ase_is(block, "MAP_SELFILLUM") ? &material->emissive_map
                                                        : NULL;
    const char *path = NULL;
    TRP_TRY(trp_ase_name(file, block, "BITMAP", &path));
    if (!map || !path)
        return trp_warn(file->reader, "the *%.*s of material '%s' is dropped", (int)TRP_MIN(block->keyword_size, 40),
                        block->keyword, material->name);
    float amount = 1;
    TRP_TRY(trp_ase_float(file, block, "MAP_AMOUNT", &amount));
    if (amount != 1)
        TRP_TRY(trp_warn(file->reader, "a map of material '%s' is used in full, whatever its amount", material->name));
    TRP_TRY(read_placement(file, block, map));
    return trp_add_texture(file->reader, path, (trp_bytes){0}, &map->texture);
}

static trp_status read_colors(const trp_ase_file *file, const trp_ase_entry *block, trp_material *material)
{
    const trp_vec3 white = {1, 1, 1};
    trp_vec3 diffuse = white, specular = white;
    float shine = 0, shine_strength = 0, transparency = 0, glow = 0;
    TRP_TRY(trp_ase_vec3(file, block, "MATERIAL_DIFFUSE", &diffuse));
    TRP_TRY(trp_ase_vec3(file, block, "MATERIAL_SPECULAR", &specular));
    TRP_TRY(trp_ase_float(file, block, "MATERIAL_SHINE", &shine));
    TRP_TRY(trp_ase_float(file, block, "MATERIAL_SHINESTRENGTH", &shine_strength));
    TRP_TRY(trp_ase_float(file, block, "MATERIAL_TRANSPARENCY", &transparency));
    TRP_TRY(trp_ase_float(file, block, "MATERIAL_SELFILLUM", &glow));

    /* A map replaces its colour. */
    diffuse = material->base_color_map.texture == TRP_NONE ? diffuse : white;
    specular = material->specular_map.texture == TRP_NONE ? specular : white;
    if (material->emissive_map.texture != TRP_NONE) {
        set_color(material->emissive, white, 1);
        glow = 0;
    } else if (glow > 0) {
        set_color(material->emissive, diffuse, glow);
        material->emissive_map = material->base_color_map;
    }
    set_color(material->base_color, diffuse, 1 - glow);

    /* Blinn's exponent, as a roughness, and the reflectance at which our highlight has the same peak. */
    const float exponent = 4 * exp2f(10 * trp_clamp(shine, 0, 1));
    material->gloss = 1 - powf(2 / (exponent + 2), 0.25F);
    set_color(material->specular, specular, shine_strength * fmaxf(8 / (exponent + 8), 0.04F));
    material->base_color[3] = 1 - trp_clamp(transparency, 0, 1);
    material->alpha_mode = transparency > 0 ? TRP_ALPHA_BLEND : TRP_ALPHA_OPAQUE;
    return TRP_OK;
}

static trp_status read_material(const trp_ase_file *file, const trp_ase_entry *block)
{
    trp_material material = trp_default_material();
    TRP_TRY(trp_ase_name(file, block, "MATERIAL_NAME", &material.name));
    material.double_sided = trp_ase_find(block, "MATERIAL_TWOSIDED") != NULL;
    TRP_ASE_EACH (entry, block, NULL) {
        if (entry->descendant_count > 0)
            TRP_TRY(read_map(file, entry, &material));
    }
    TRP_TRY(read_colors(file, block, &material));
    return trp_add_material(file->reader, &material);
}

trp_status trp_ase_read_materials(trp_ase_scene *scene)
{
    trp_reader *reader = scene->file.reader;
    const trp_ase_entry *list = trp_ase_find(scene->file.root, "MATERIAL_LIST");
    TRP_ASE_EACH (block, list, "MATERIAL") {
        trp_ase_material *run = TRP_PUSH(reader->scratch, &scene->materials);
        if (!run)
            return TRP_FAIL_MEMORY(reader->err);
        run->first = reader->source->materials.count;
        TRP_ASE_EACH (part, block, "SUBMATERIAL")
            TRP_TRY(read_material(&scene->file, part));
        if (!trp_ase_find(block, "SUBMATERIAL"))
            TRP_TRY(read_material(&scene->file, block));
        run->count = reader->source->materials.count - run->first;
    }
    return TRP_OK;
}

trp_status trp_ase_node_material(trp_ase_scene *scene, const trp_ase_node *node, trp_ase_material *material)
{
    trp_reader *reader = scene->file.reader;
    uint32_t reference = TRP_NONE;
    TRP_TRY(trp_ase_whole(&scene->file, node->object, "MATERIAL_REF", &reference));
    *material =
        reference < scene->materials.count ? scene->materials.items[reference] : (trp_ase_material){TRP_NONE, 1};
    if (reference != TRP_NONE && reference >= scene->materials.count)
        return trp_warn(reader, "'%s' uses material %u, which is not in the file", node->label, reference);
    if (reference != TRP_NONE || !trp_ase_find(node->object, "WIREFRAME_COLOR"))
        return TRP_OK;

    trp_vec3 color = {0};
    TRP_TRY(trp_ase_vec3(&scene->file, node->object, "WIREFRAME_COLOR", &color));
    trp_material plain = trp_default_material();
    set_color(plain.base_color, color, 1);
    plain.name = trp_arena_printf(reader->arena, "%s", node->label);
    material->first = reader->source->materials.count;
    return plain.name ? trp_add_material(reader, &plain) : TRP_FAIL_MEMORY(reader->err);
}
