/* Bakes what is known of the body: the source's springs and colliders, and a humanoid's legs. */
#include "asset/edit/edit.h"
#include "bake/baker.h"
#include "bake/retarget/humanoid.h"

enum {
    LARGEST_HUMANOID = 2048 /* in nodes; a larger source is a scene, and slow to search */
};

/* Its guesses and its failures are no concern of a bake that does not retarget. */
static trp_status find_humanoid(const trp_reader *reader, trp_arena *arena, trp_humanoid *body)
{
    trp_warning_list guesses = {0};
    trp_error unheard;
    trp_reader quiet = *reader;
    quiet.arena = arena;
    quiet.warnings = &guesses;
    quiet.err = &unheard;
    trp_rig rig;
    trp_survey survey;
    if (!trp_rig_make(&rig, reader->source, arena))
        return TRP_ERR_MEMORY;
    TRP_TRY(trp_survey_rig(&quiet, &rig, arena, &survey));
    return trp_find_humanoid(&quiet, &survey, "", body);
}

static trp_status find_legs(const trp_baker *baker, trp_leg legs[TRP_SIDES], uint32_t *count)
{
    const trp_source *source = baker->reader->source;
    if (baker->asset->info.skeleton_count == 0 || source->nodes.count > LARGEST_HUMANOID)
        return TRP_OK;
    trp_arena arena = trp_arena_make(baker->reader->desc->allocator);
    trp_humanoid body;
    const trp_status status = find_humanoid(baker->reader, &arena, &body);
    trp_arena_free(&arena);
    if (status != TRP_OK)
        return status == TRP_ERR_MEMORY ? TRP_FAIL_MEMORY(baker->reader->err) : TRP_OK;
    for (uint32_t side = 0; side < TRP_SIDES; side++) {
        const trp_limb *limb = &body.limbs[TRP_LEG][side];
        const trp_source_node *nodes = source->nodes.items;
        if (limb->joints[TRP_LOWER] == TRP_NONE || limb->joints[TRP_END] == TRP_NONE)
            return TRP_OK;
        legs[side] = (trp_leg){nodes[limb->joints[TRP_UPPER]].name, nodes[limb->joints[TRP_LOWER]].name,
                               nodes[limb->joints[TRP_END]].name,
                               nodes[limb->toes != TRP_NONE ? limb->toes : limb->joints[TRP_END]].name};
        trp_leg_joints joints;
        if (!trp_find_leg(baker->asset, &legs[side], &joints))
            return TRP_OK;
    }
    *count = TRP_SIDES;
    return TRP_OK;
}

trp_status trp_bake_body(trp_baker *baker)
{
    const trp_source *source = baker->reader->source;
    trp_leg legs[TRP_SIDES];
    trp_edit_desc edit = {.springs = source->springs.items,
                          .spring_count = source->springs.count,
                          .colliders = source->colliders.items,
                          .collider_count = source->colliders.count,
                          .legs = legs};
    TRP_TRY(find_legs(baker, legs, &edit.leg_count));
    const trp_status status = trp_edit_body(baker->asset, &edit, baker->reader->err);
    if (status == TRP_ERR_ARGUMENT)
        return TRP_FAIL(baker->reader->err, TRP_ERR_CORRUPT, "a spring bone or a collider has a number out of range");
    return status;
}
