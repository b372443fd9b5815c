/* What a VRM says of its body: which node is which part, and which way it faces. */
#include "import/gltf/document.h"

/* Its names for parts, such as "leftUpperArm", are made of words that retargeting knows. */
static trp_status read_bone(const trp_gltf *gltf, const char *part, const json_t *bone)
{
    trp_reader *reader = gltf->reader;
    uint32_t node = TRP_NONE;
    const json_t *index = json_object_get(bone, "node");
    if (!part || !index || json_number_value(index) < 0) /* VRM 0.x writes -1 for a part that it lacks */
        return TRP_OK;
    if (!trp_json_whole_number(index, &node) || node >= trp_gltf_count(gltf, "nodes"))
        return trp_warn(reader, "its VRM part '%s' is no node, and is dropped", part);
    reader->source->nodes.items[node].part = trp_arena_printf(reader->arena, "%s", part);
    return reader->source->nodes.items[node].part ? TRP_OK : TRP_FAIL_MEMORY(reader->err);
}

static json_t *human_bones(const trp_gltf *gltf, const char *extension)
{
    return json_object_get(json_object_get(trp_gltf_extension(gltf->root, extension), "humanoid"), "humanBones");
}

trp_status trp_gltf_read_vrm_humanoid(trp_gltf *gltf)
{
    json_t *by_part = human_bones(gltf, "VRMC_vrm"), *bone;
    by_part = by_part ? by_part : human_bones(gltf, "VRMC_vrm_animation");
    const char *part;
    json_object_foreach (by_part, part, bone)
        TRP_TRY(read_bone(gltf, part, bone));
    if (by_part || !trp_gltf_extension(gltf->root, "VRM"))
        return TRP_OK;

    /* VRM 0.x has a list, and faces -Z. */
    gltf->reader->source->axes[0] = TRP_AXIS_NEGATIVE_X;
    gltf->reader->source->axes[2] = TRP_AXIS_NEGATIVE_Z;
    const json_t *list = human_bones(gltf, "VRM");
    for (size_t i = 0; i < json_array_size(list); i++) {
        bone = json_array_get(list, i);
        TRP_TRY(read_bone(gltf, json_string_value(json_object_get(bone, "bone")), bone));
    }
    return TRP_OK;
}
