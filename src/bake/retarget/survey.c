#include "bake/retarget/survey.h"

#include <string.h>

#include "bake/edit/names.h"
#include "bake/edit/resample.h"

enum {
    POSES = 192,
    MOST_CLIPS = 8 /* that they are taken from */
};

/* A joint map comes first, then what the file says, then the joint's own name. */
static void read_name(const trp_import_desc *desc, const trp_source_node *node, trp_surveyed_node *surveyed)
{
    uint32_t next = 0;
    for (const char *alias; !surveyed->stated && (alias = trp_next_alias(desc, node->name, &next));) {
        surveyed->name = trp_read_part_name(alias);
        surveyed->stated = surveyed->name.word != TRP_WORD_NONE;
    }
    if (!surveyed->stated) {
        surveyed->name = trp_read_part_name(node->part ? node->part : node->name);
        surveyed->name.unknown_words += node->part != NULL; /* so that the joint map outranks it */
        surveyed->stated = node->part != NULL;
    }
}

static trp_status sample_clips(const trp_reader *reader, trp_survey *survey, trp_arena *arena)
{
    trp_rig *rig = survey->rig;
    const trp_source_clip *clips[MOST_CLIPS];
    uint32_t clip_count = 0;
    for (uint32_t i = 0; i < rig->source->clips.count && clip_count < MOST_CLIPS; i++) {
        if (rig->source->clips.items[i].tracks.count != 0)
            clips[clip_count++] = &rig->source->clips.items[i];
    }
    if (clip_count == 0)
        return TRP_OK;

    const uint32_t each = POSES / clip_count;
    trp_mat34 *poses = TRP_NEW(arena, trp_mat34, (size_t)POSES * rig->count);
    if (!poses)
        return TRP_FAIL_MEMORY(reader->err);
    survey->poses = poses;
    survey->pose_count = each * clip_count;
    for (uint32_t c = 0; c < clip_count; c++) {
        trp_curves curves;
        TRP_TRY(trp_rig_curves(reader, rig, clips[c], &curves));
        for (uint32_t i = 0; i < each; i++, poses += rig->count) {
            trp_curves_sample(&curves, clips[c]->duration_s * i / (each - 1), curves.still);
            trp_rig_place(rig, curves.still);
            memcpy(poses, rig->world, rig->count * sizeof *poses);
        }
    }
    return TRP_OK;
}

/* A file of clips alone may mark only some of its bones as such, but it turns them all. */
static void mark_shape(const trp_survey *survey)
{
    const trp_rig *rig = survey->rig;
    const trp_source *source = rig->source;
    trp_joint_kind kind = TRP_JOINT_NODE;
    for (uint32_t node = 0; node < rig->count; node++)
        kind = rig->nodes[node].kind == TRP_JOINT_BONE ? TRP_JOINT_BONE : kind;
    for (uint32_t node = 0; node < rig->count; node++)
        survey->nodes[node].in_shape = rig->nodes[node].kind == kind;
    for (uint32_t i = 0;
         source->meshes.count == 0 && source->clips.count != 0 && i < source->clips.items[0].tracks.count; i++) {
        const trp_source_track *track = &source->clips.items[0].tracks.items[i];
        if (track->path == TRP_PATH_ROTATION && rig->nodes[track->target].kind == TRP_JOINT_NODE)
            survey->nodes[track->target].in_shape = true;
    }
}

trp_status trp_survey_rig(const trp_reader *reader, trp_rig *rig, trp_arena *arena, trp_survey *survey)
{
    *survey = (trp_survey){
        .rig = rig, .nodes = TRP_NEW(arena, trp_surveyed_node, rig->count), .poses = rig->rest_world, .pose_count = 1};
    if (!survey->nodes)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t node = 0; node < rig->count; node++)
        read_name(reader->desc, &rig->nodes[node], &survey->nodes[node]);
    mark_shape(survey);
    if (!trp_survey_skin(survey, arena, reader->scratch))
        return TRP_FAIL_MEMORY(reader->err);
    TRP_TRY(sample_clips(reader, survey, arena));
    survey->shape = survey->has_skin ? rig->rest_world : survey->poses;
    trp_arena_free(reader->scratch);
    return TRP_OK;
}
