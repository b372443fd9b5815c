#include "bake/retarget/humanoid.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_PARTS = 2 + 2 * TRP_MAX_CHAIN + TRP_SIDES * (2 * TRP_LIMB_JOINTS + 2 + TRP_FINGERS * TRP_FINGER_JOINTS)
};

typedef struct part {
    uint32_t node;
    char title[24];
    bool follows; /* from the others, so it is no guess, whatever its name */
} part;

typedef struct part_list {
    part items[MOST_PARTS];
    uint32_t count;
} part_list;

static void add_part(part_list *list, uint32_t node, const char *side, const char *title)
{
    if (node == TRP_NONE)
        return;
    part *added = &list->items[list->count++];
    *added = (part){.node = node};
    snprintf(added->title, sizeof added->title, "%s%s", side, title);
}

static void add_chain(part_list *list, const trp_chain *chain, const char *side, const char *title)
{
    for (uint32_t i = 0; i < chain->count; i++) {
        part *added = &list->items[list->count++];
        *added = (part){.node = chain->nodes[i], .follows = i > 0 || *side == '\0'};
        snprintf(added->title, sizeof added->title, "%s%s%c", side, title, (char)('1' + i));
    }
}

static void list_parts(const trp_humanoid *body, part_list *list)
{
    static const char *const joints[TRP_LIMB_KINDS][TRP_LIMB_JOINTS] = {{"UpperLeg", "LowerLeg", "Foot"},
                                                                        {"UpperArm", "LowerArm", "Hand"}};
    static const char *const fingers[TRP_FINGERS] = {"Thumb", "Index", "Middle", "Ring", "Little"};
    *list = (part_list){.items = {{body->hips, "Hips", true}}, .count = 1};
    add_chain(list, &body->back, "", "Spine");
    add_chain(list, &body->neck, "", "Neck");
    add_part(list, body->head, "", "Head");
    for (uint32_t i = 0; i < TRP_LIMB_KINDS * TRP_SIDES; i++) {
        const trp_limb *limb = &body->limbs[i / TRP_SIDES][i % TRP_SIDES];
        const char *side = i % TRP_SIDES == TRP_LEFT ? "Left" : "Right";
        add_part(list, limb->clavicle, side, "Clavicle");
        for (trp_limb_joint joint = TRP_UPPER; joint < TRP_LIMB_JOINTS; joint++)
            add_part(list, limb->joints[joint], side, joints[i / TRP_SIDES][joint]);
        add_part(list, limb->toes, side, "Toes");
        for (uint32_t finger = 0; finger < TRP_FINGERS; finger++)
            add_chain(list, &limb->fingers[finger], side, fingers[finger]);
    }
}

static bool has_node(const part *parts, uint32_t count, uint32_t node)
{
    for (uint32_t i = 0; i < count; i++) {
        if (parts[i].node == node)
            return true;
    }
    return false;
}

/* Warns of the parts that no name gave, and refuses a joint that is two parts. */
static trp_status review_parts(trp_reader *reader, const trp_rig *rig, const char *label, const trp_humanoid *named,
                               const trp_humanoid *body)
{
    part_list known, found;
    list_parts(named, &known);
    list_parts(body, &found);
    const char *guesses = "";
    for (uint32_t i = 0; guesses && i < found.count; i++) {
        const part *p = &found.items[i];
        const char *name = rig->nodes[p->node].name;
        if (has_node(found.items, i, p->node))
            return TRP_FAIL(reader->err, TRP_ERR_NOT_FOUND,
                            "'%s' seems to be its %s and another part too: name its parts in a joint map", name,
                            p->title);
        if (!p->follows && !has_node(known.items, known.count, p->node))
            guesses =
                trp_arena_printf(reader->scratch, "%s%s%s is '%s'", guesses, *guesses ? ", " : "", p->title, name);
    }
    if (!guesses)
        return TRP_FAIL_MEMORY(reader->err);
    return *guesses ? trp_warn(reader, "%sthese parts are guessed from its shape: %s", label, guesses) : TRP_OK;
}

trp_status trp_find_humanoid(trp_reader *reader, const trp_survey *survey, const char *label, trp_humanoid *body)
{
    trp_find_named_parts(survey, body);
    const trp_humanoid named = *body;
    TRP_TRY(trp_find_limbs_by_shape(reader, survey, body));
    for (uint32_t i = 0; i < 2 * TRP_SIDES; i++)
        body->leg_length +=
            trp_vec3_length(trp_limb_bone(survey->shape, &body->limbs[TRP_LEG][i / 2], i % 2)) / TRP_SIDES;
    if (!isnormal(body->leg_length))
        return TRP_FAIL(reader->err, TRP_ERR_NOT_FOUND, "its legs have no length");
    TRP_TRY(trp_tell_left_from_right(reader, survey, label, body));
    TRP_TRY(trp_find_trunk(reader, survey, body));
    return review_parts(reader, survey->rig, label, &named, body);
}

void trp_clear_parts(trp_source *source)
{
    for (uint32_t node = 0; node < source->nodes.count; node++)
        source->nodes.items[node].part = NULL;
}

bool trp_title_parts(const trp_humanoid *body, trp_source *source, trp_arena *arena)
{
    part_list parts;
    list_parts(body, &parts);
    trp_clear_parts(source);
    for (const part *p = parts.items; p < parts.items + parts.count; p++) {
        source->nodes.items[p->node].part = trp_arena_string(arena, p->title, strlen(p->title));
        if (!source->nodes.items[p->node].part)
            return false;
    }
    return true;
}
