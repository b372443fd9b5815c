/* A VRM's expressions. Each is a preset of morph weights, and becomes one further morph that is their weighted sum. */
#include <string.h>

#include "base/math3d.h"
#include "import/gltf/accessor.h"

typedef struct expression {
    trp_gltf *gltf;
    const json_t *json;
    const char *name;
    uint32_t morph; /* TRP_NONE until it binds to something */
} expression;

static trp_status add_morph(expression *e, uint32_t node)
{
    trp_reader *reader = e->gltf->reader;
    trp_source *source = reader->source;
    TRP_TRY(trp_reserve_decompressed(reader, source->morphs.count + strlen(e->name)));
    bool taken = false;
    for (uint32_t i = 0; i < source->morphs.count; i++)
        taken = taken || (source->morphs.items[i].name && strcmp(source->morphs.items[i].name, e->name) == 0);
    const char *name = trp_arena_printf(reader->arena, "%s%s", e->name, taken ? ".expression" : "");
    trp_source_morph *morph = name ? TRP_PUSH(reader->arena, &source->morphs) : NULL;
    if (!morph)
        return TRP_FAIL_MEMORY(reader->err);
    *morph = (trp_source_morph){.name = name, .node = node};
    e->morph = source->morphs.count - 1;
    return taken ? trp_warn(reader, "a morph is already named '%s', so the expression is '%s'", e->name, name) : TRP_OK;
}

static trp_status add_scaled_target(const expression *e, trp_source_mesh *mesh, trp_source_target from, float weight)
{
    trp_source_target *target = TRP_PUSH(e->gltf->reader->arena, &mesh->targets);
    if (!target)
        return TRP_FAIL_MEMORY(e->gltf->reader->err);
    *target = (trp_source_target){.morph = e->morph, .count = from.count, .vertices = from.vertices};
    TRP_TRY(TRP_GLTF_NEW(e->gltf, target->positions, from.count));
    if (from.normals)
        TRP_TRY(TRP_GLTF_NEW(e->gltf, target->normals, from.count));
    for (uint32_t i = 0; i < from.count; i++) {
        target->positions[i] = trp_vec3_scale(from.positions[i], weight);
        if (from.normals)
            target->normals[i] = trp_vec3_scale(from.normals[i], weight);
    }
    return TRP_OK;
}

static trp_status bind_node(expression *e, uint32_t node, uint32_t index, float weight)
{
    trp_source *source = e->gltf->reader->source;
    if (e->morph == TRP_NONE)
        TRP_TRY(add_morph(e, node));
    for (uint32_t m = 0; m < source->meshes.count; m++) {
        trp_source_mesh *mesh = &source->meshes.items[m];
        TRP_TRY(trp_reserve_decompressed(e->gltf->reader, 1 + (uint64_t)mesh->targets.count));
        for (uint32_t i = 0, count = mesh->targets.count; i < count; i++) {
            if (mesh->targets.items[i].morph == e->gltf->nodes[node].first_morph + index)
                TRP_TRY(add_scaled_target(e, mesh, mesh->targets.items[i], weight));
        }
    }
    return TRP_OK;
}

/* VRM 1.0 names a node and gives a fraction. VRM 0.x names a mesh and gives a percentage. */
static trp_status read_bind(expression *e, const json_t *bind, bool is_old)
{
    trp_gltf *gltf = e->gltf;
    uint32_t named = TRP_NONE, index = TRP_NONE;
    float weight = 0;
    TRP_TRY(trp_gltf_float(gltf, bind, "weight", &weight));
    TRP_TRY(trp_reserve_decompressed(gltf->reader, trp_gltf_count(gltf, "nodes")));
    const bool sound = trp_json_whole_number(json_object_get(bind, is_old ? "mesh" : "node"), &named) &&
                       trp_json_whole_number(json_object_get(bind, "index"), &index);
    bool bound = false;
    for (uint32_t node = 0; sound && node < trp_gltf_count(gltf, "nodes"); node++) {
        if (index < gltf->nodes[node].morph_count && named == (is_old ? gltf->nodes[node].mesh : node)) {
            TRP_TRY(bind_node(e, node, index, is_old ? weight / 100 : weight));
            bound = true;
        }
    }
    return bound ? TRP_OK
                 : trp_warn(gltf->reader, "the expression '%s' names a morph that is not in the file", e->name);
}

static trp_status read_expression(expression e, bool is_old)
{
    static const char *const OTHER_BINDS[] = {"materialValues", "materialColorBinds", "textureTransformBinds"};
    static const char *const OVERRIDES[] = {"overrideBlink", "overrideLookAt", "overrideMouth"};
    const json_t *binds = json_object_get(e.json, is_old ? "binds" : "morphTargetBinds");
    for (size_t i = 0; i < json_array_size(binds); i++)
        TRP_TRY(read_bind(&e, json_array_get(binds, i), is_old));
    for (size_t i = 0; i < TRP_COUNT_OF(OTHER_BINDS); i++) {
        if (json_array_size(json_object_get(e.json, OTHER_BINDS[i])) > 0)
            TRP_TRY(trp_warn(e.gltf->reader, "what expressions do to materials is dropped"));
    }
    bool has_rules = json_is_true(json_object_get(e.json, "isBinary"));
    for (size_t i = 0; i < TRP_COUNT_OF(OVERRIDES); i++) {
        const json_t *rule = json_object_get(e.json, OVERRIDES[i]);
        has_rules = has_rules || (rule && !trp_json_equals(rule, "none"));
    }
    return has_rules ? trp_warn(e.gltf->reader, "expressions blend like any morph: isBinary and overrides are dropped")
                     : TRP_OK;
}

/* VRM 0.x's presets get the names that 1.0 gave them, so that a game needs only one set. */
static const char *name_of_old(const json_t *group)
{
    static const char *const RENAMED[][2] = {{"joy", "happy"},
                                             {"sorrow", "sad"},
                                             {"fun", "relaxed"},
                                             {"a", "aa"},
                                             {"i", "ih"},
                                             {"u", "ou"},
                                             {"e", "ee"},
                                             {"o", "oh"},
                                             {"blink_l", "blinkLeft"},
                                             {"blink_r", "blinkRight"},
                                             {"lookup", "lookUp"},
                                             {"lookdown", "lookDown"},
                                             {"lookleft", "lookLeft"},
                                             {"lookright", "lookRight"},
                                             {"angry", "angry"},
                                             {"blink", "blink"},
                                             {"neutral", "neutral"}};
    for (size_t i = 0; i < TRP_COUNT_OF(RENAMED); i++) {
        if (trp_json_equals(json_object_get(group, "presetName"), RENAMED[i][0]))
            return RENAMED[i][1];
    }
    const char *name = json_string_value(json_object_get(group, "name"));
    return name && *name ? name : "expression";
}

trp_status trp_gltf_read_expressions(trp_gltf *gltf)
{
    const json_t *expressions = json_object_get(trp_gltf_extension(gltf->root, "VRMC_vrm"), "expressions"), *json;
    for (uint32_t custom = 0; custom < 2; custom++) {
        json_t *named = json_object_get(expressions, custom ? "custom" : "preset");
        const char *name;
        json_object_foreach (named, name, json)
            TRP_TRY(read_expression((expression){gltf, json, name, TRP_NONE}, false));
    }
    const json_t *groups =
        json_object_get(json_object_get(trp_gltf_extension(gltf->root, "VRM"), "blendShapeMaster"), "blendShapeGroups");
    for (size_t i = 0; !expressions && i < json_array_size(groups); i++) {
        json = json_array_get(groups, i);
        TRP_TRY(read_expression((expression){gltf, json, name_of_old(json), TRP_NONE}, true));
    }
    return TRP_OK;
}
