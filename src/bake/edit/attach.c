/* Hangs a prop from another joint without changing how any clip looks. */
#include "bake/edit/resample.h"
#include "bake/edit/stages.h"
#include "base/math3d.h"

typedef struct attachment {
    const trp_rig *rig;
    uint32_t prop, holder;
} attachment;

static void place_in_holder(void *user, double time_s, const trp_value *pose, trp_mat34 *locals)
{
    (void)time_s, (void)pose;
    const attachment *a = user;
    locals[0] = trp_relative_to(&a->rig->world[a->holder], &a->rig->world[a->prop]);
}

static trp_status attach(trp_reader *reader, const trp_joint_pair *names)
{
    trp_source *source = reader->source;
    trp_rig rig;
    attachment a = {.rig = &rig};
    TRP_TRY(trp_find_node(reader, names->first, &a.prop));
    TRP_TRY(trp_find_node(reader, names->second, &a.holder));
    if (!trp_rig_make(&rig, source, reader->arena))
        return TRP_FAIL_MEMORY(reader->err);
    if (trp_rig_holds(&rig, a.prop, a.holder))
        return TRP_FAIL(reader->err, TRP_ERR_ARGUMENT, "a joint cannot hang from itself or from one below it");
    for (uint32_t i = 0; i < rig.count; i++) {
        if (rig.nodes[i].kind == TRP_JOINT_HELPER && (i == a.prop || rig.nodes[i].owner == a.prop) &&
            trp_rig_holds(&rig, i, a.prop))
            return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED, "its transform shears, or does not inherit scale");
    }

    const trp_rewritten_node prop = {a.prop, TRP_WRITES_ALL};
    const trp_rewrite rewrite = {&prop, 1, place_in_holder, &a};
    for (uint32_t i = 0; i < source->clips.count; i++) {
        TRP_TRY(trp_resample(reader, &rig, &source->clips.items[i], &rewrite, &source->clips.items[i]));
        trp_arena_free(reader->scratch);
    }

    const trp_mat34 rest = trp_relative_to(&rig.rest_world[a.holder], &rig.rest_world[a.prop]);
    if (!trp_mat34_is_finite(&rest))
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "the two are too far apart");
    source->nodes.items[a.prop].rest = trp_mat34_decompose(&rest);
    source->nodes.items[a.prop].parent = a.holder;
    return TRP_OK;
}

trp_status trp_attach_props(trp_reader *reader)
{
    for (uint32_t i = 0; i < reader->desc->attachment_count; i++) {
        const trp_joint_pair *names = &reader->desc->attachments[i];
        const trp_status status = attach(reader, names);
        if (status != TRP_OK) {
            trp_error_prefix(reader->err, "attaching '%s' to '%s'", names->first, names->second);
            return status;
        }
    }
    return TRP_OK;
}
