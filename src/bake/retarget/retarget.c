#include "bake/retarget/retarget.h"

#include "bake/edit/resample.h"
#include "bake/retarget/footsteps.h"

typedef struct retargeting {
    trp_links links;
    uint32_t *holders; /* for each link, that of its nearest linked ancestor, which in most rigs is the inner one */
    trp_footsteps steps;
    bool plants_feet;
} retargeting;

static void follow_actor(void *user, double time_s, const trp_value *pose, trp_mat34 *locals)
{
    (void)pose;
    retargeting *r = user;
    const trp_rig *own = r->links.character->survey.rig;
    trp_turn_links(&r->links);
    if (r->plants_feet)
        trp_place_on_footsteps(&r->links, &r->steps, time_s);
    else
        trp_place_links(&r->links, (trp_vec3){0, r->steps.lift_m, 0});
    for (uint32_t i = 0; i < r->links.count; i++) {
        const trp_link *link = &r->links.items[i];
        const trp_mat34 world = trp_mat34_mul(&link->moved, &link->base);
        trp_mat34 parent = trp_world_of(own->rest_world, own->nodes[link->node].parent);
        if (r->holders[i] != TRP_NONE) {
            const trp_link *holder = &r->links.items[r->holders[i]];
            const trp_mat34 placed = trp_mat34_mul(&holder->moved, &holder->base);
            parent = trp_relative_to(&own->rest_world[holder->node], &parent);
            parent = trp_mat34_mul(&placed, &parent);
        }
        locals[i] = trp_relative_to(&parent, &world);
    }
}

static trp_rewritten_node plan_tracks(const retargeting *r, uint32_t index)
{
    const trp_link *link = &r->links.items[index];
    const trp_vec3 scale = r->links.character->survey.rig->nodes[link->node].rest.scale;
    const bool slides = link->inner == TRP_NONE || link->inner != r->holders[index] || link->leader == TRP_NONE;
    const bool mirrored = scale.x < 0 || scale.y < 0 || scale.z < 0;
    return (trp_rewritten_node){link->node, TRP_WRITES_ROTATION | (slides ? TRP_WRITES_TRANSLATION : 0U) |
                                                (mirrored ? TRP_WRITES_SCALE : 0U)};
}

/* A mesh on a joint that hangs from no part of the body, such as a rifle from the root, would be left behind. */
static trp_status report_loose_props(trp_reader *reader, const trp_links *links)
{
    const trp_survey *survey = &links->character->survey;
    for (uint32_t node = 0; node < survey->rig->count; node++) {
        const uint32_t parent = survey->rig->nodes[node].parent;
        const bool topmost = parent == TRP_NONE || survey->nodes[parent].weight == 0;
        if (survey->nodes[node].weight > 0 && topmost && trp_link_holding(links, node) == TRP_NONE)
            TRP_TRY(trp_warn(
                reader, "'%s' hangs from no part of the body, so retargeted clips leave it at rest: attach it to one",
                survey->rig->nodes[node].name));
    }
    return TRP_OK;
}

static bool states_parts(const trp_source *source)
{
    for (uint32_t node = 0; node < source->nodes.count; node++) {
        if (source->nodes.items[node].part)
            return true;
    }
    return false;
}

trp_status trp_find_character(trp_reader *reader, const trp_figure **character)
{
    const bool asked = reader->desc->flags & TRP_IMPORT_RETARGET, needed = asked && reader->desc->clip_file_count != 0;
    if (!asked && (reader->source->baked || !states_parts(reader->source)))
        return TRP_OK;
    trp_rig *rig = TRP_NEW(reader->arena, trp_rig, 1);
    trp_figure *figure = TRP_NEW(reader->arena, trp_figure, 1);
    if (!rig || !figure || !trp_rig_make(rig, reader->source, reader->arena))
        return TRP_FAIL_MEMORY(reader->err);

    const trp_status status = trp_make_figure(reader, rig, NULL, reader->arena, figure);
    if (status == TRP_ERR_NOT_FOUND && !needed) {
        trp_clear_parts(reader->source);
        return trp_warn(reader, "clips cannot be retargeted to it: %s", reader->err->message);
    }
    if (status != TRP_OK) {
        trp_error_prefix(reader->err, "the character to retarget to");
        return status;
    }
    *character = needed ? figure : NULL;
    return trp_title_parts(&figure->body, reader->source, reader->arena) ? TRP_OK : TRP_FAIL_MEMORY(reader->err);
}

trp_status trp_retarget_clips(trp_clip_file *file, const trp_figure *character)
{
    trp_reader *reader = file->reader;
    retargeting r = {.holders = TRP_NEW(file->arena, uint32_t, file->to.count)};
    trp_rewritten_node *rewritten = TRP_NEW(file->arena, trp_rewritten_node, file->to.count);
    if (!r.holders || !rewritten)
        return TRP_FAIL_MEMORY(reader->err);
    trp_figure actor;
    TRP_TRY(trp_make_figure(reader, &file->from, file->name, file->arena, &actor));
    if (!trp_link_figures(&r.links, &actor, character, file->arena))
        return TRP_FAIL_MEMORY(reader->err);
    TRP_TRY(report_loose_props(reader, &r.links));
    for (uint32_t i = 0; i < r.links.count; i++) {
        r.holders[i] = trp_link_holding(&r.links, file->to.nodes[r.links.items[i].node].parent);
        rewritten[i] = plan_tracks(&r, i);
        for (uint32_t node = r.links.items[i].leader; node != TRP_NONE; node = file->from.nodes[node].parent)
            file->used_nodes[node] = true;
    }

    r.plants_feet = !(reader->desc->flags & TRP_IMPORT_NO_PLANTING);
    const trp_rewrite rewrite = {rewritten, r.links.count, follow_actor, &r};
    for (uint32_t i = 0; i < file->source->clips.count; i++) {
        const trp_source_clip *clip = &file->source->clips.items[i];
        TRP_TRY(trp_find_footsteps(reader, &r.links, clip, &r.steps));
        TRP_TRY(trp_resample(reader, &file->from, clip, &rewrite, &file->clips[i]));
        trp_arena_free(reader->scratch);
    }
    return TRP_OK;
}
