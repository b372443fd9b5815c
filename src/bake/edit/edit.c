#include "bake/edit/edit.h"

#include <math.h>

#include "bake/edit/stages.h"
#include "base/desc.h"

static bool is_name(const char *text)
{
    return text && *text != '\0';
}

static trp_status check_pairs(const trp_joint_pair *pairs, uint32_t count, const char *field, trp_error *err)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!pairs || !is_name(pairs[i].first) || !is_name(pairs[i].second))
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "%s[%u] needs two joint names", field, i);
    }
    return TRP_OK;
}

trp_status trp_check_edits(const trp_import_desc *desc, trp_error *err)
{
    for (uint32_t i = 0; i < desc->clip_file_count; i++) {
        if (!desc->clip_files || !desc->clip_files[i])
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "clip_files[%u] needs a path", i);
    }
    for (uint32_t i = 0; i < desc->trimmed_clip_count; i++) {
        if (!desc->trimmed_clips || !is_name(desc->trimmed_clips[i]))
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "trimmed_clips[%u] needs a name", i);
    }
    for (uint32_t i = 0; i < desc->cut_count; i++) {
        if (!desc->cuts || !is_name(desc->cuts[i].name))
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "cuts[%u] needs a name", i);
        const trp_clip_cut *cut = &desc->cuts[i];
        TRP_TRY(trp_check_reserved(cut->reserved, "trp_clip_cut", err));
        if (!(cut->start >= 0 && cut->end >= cut->start && isfinite(cut->end)))
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "cut '%s' must start at 0 or later, and not after its end",
                            cut->name);
    }
    for (uint32_t i = 0; i < desc->marker_count; i++) {
        if (!desc->markers || !is_name(desc->markers[i].clip) || !isfinite(desc->markers[i].time_s))
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "markers[%u] needs a clip and a finite time", i);
    }
    for (uint32_t i = 0; i < desc->clip_motion_count; i++) {
        if (!desc->clip_motions || !is_name(desc->clip_motions[i].clip) ||
            desc->clip_motions[i].choice > TRP_MOTION_TRAVEL_AND_YAW)
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "clip_motions[%u] needs a clip and a trp_motion_choice", i);
        TRP_TRY(trp_check_reserved(desc->clip_motions[i].reserved, "trp_clip_motion", err));
    }
    TRP_TRY(check_pairs(desc->attachments, desc->attachment_count, "attachments", err));
    return check_pairs(desc->joint_map, desc->joint_map_count, "joint_map", err);
}

/* Props are attached first, so that they stay in the hand through further files' clips that know nothing of them. */
trp_status trp_edit_source(trp_reader *reader)
{
    TRP_TRY(trp_attach_props(reader));
    if (reader->desc->flags & TRP_IMPORT_NO_CLIPS)
        reader->source->clips.count = 0;
    TRP_TRY(trp_add_clip_files(reader));
    TRP_TRY(trp_cut_clips(reader));
    TRP_TRY(trp_extract_root_motion(reader));
    TRP_TRY(trp_drop_unused_nodes(reader));
    return trp_follow_animated_mesh_nodes(reader);
}
