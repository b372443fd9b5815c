#include "bake/edit/names.h"

#include <string.h>

typedef enum likeness {
    MAPPED,
    UNNUMBERED,
    EXACT,
    AGREEING,
    LIKENESS_COUNT
} likeness;

const char *trp_next_alias(const trp_import_desc *desc, const char *name, uint32_t *next)
{
    while (*next < desc->joint_map_count) {
        const trp_joint_pair *pair = &desc->joint_map[(*next)++];
        if (trp_names_agree(pair->first, name))
            return pair->second;
        if (trp_names_agree(pair->second, name))
            return pair->first;
    }
    return NULL;
}

typedef struct matching {
    const trp_rig *from, *to;
    const char **bare_names; /* of `from`; NULL once a node is taken */
    uint32_t *matches;
    const char **unnumbered_from, **unnumbered_to; /* bare names, less the numbers that a converter gave them */
    bool same_tree; /* only then does an unnamed node's number say anything about the other file */
} matching;

static bool same_tree(const trp_rig *a, const trp_rig *b)
{
    bool same = a->count == b->count;
    for (uint32_t i = 0; same && i < a->count; i++)
        same = a->nodes[i].parent == b->nodes[i].parent && strcmp(a->nodes[i].name, b->nodes[i].name) == 0;
    return same;
}

/* The length of a name without a last "_12". */
static size_t unnumbered_length(const char *name)
{
    const char *last = strrchr(name, '_');
    const bool numbered = last && last != name && last[1] != '\0' && last[1 + strspn(last + 1, "0123456789")] == '\0';
    return numbered ? (size_t)(last - name) : strlen(name);
}

/* Sketchfab's converter numbers every joint, as in "Hips_01". A number that tells a joint from its parent, as in
 * "spine_02", is the rigger's own. */
static bool is_numbered(const trp_rig *rig)
{
    uint32_t bones = 0, numbered = 0;
    for (const trp_source_node *node = rig->nodes; node < rig->nodes + rig->count; node++) {
        const char *parent = node->parent == TRP_NONE ? "" : rig->nodes[node->parent].name;
        const size_t length = unnumbered_length(node->name);
        const bool needed = unnumbered_length(parent) == length && strncmp(parent, node->name, length) == 0;
        bones += node->kind == TRP_JOINT_BONE;
        numbered += node->kind == TRP_JOINT_BONE && node->name[length] != '\0' && !needed;
    }
    return 3 * numbered > 2 * bones;
}

/* NULL when memory runs out. */
static const char **unnumbered_names(const trp_rig *rig, trp_arena *arena)
{
    const bool numbered = is_numbered(rig);
    const char **names = TRP_NEW(arena, const char *, rig->count);
    for (uint32_t i = 0; names && i < rig->count; i++) {
        const char *bare = trp_bare_name(rig->nodes[i].name);
        names[i] = numbered ? trp_arena_string(arena, bare, unnumbered_length(bare)) : bare;
        if (!names[i])
            return NULL;
    }
    return names;
}

static bool is_like(const matching *m, uint32_t offered, const char *name, const char *bare, likeness level)
{
    if (level == EXACT)
        return strcmp(m->from->nodes[offered].name, name) == 0;
    return trp_bare_names_agree((level == UNNUMBERED ? m->unnumbered_from : m->bare_names)[offered], bare);
}

/* Among nodes of one name, the best is of the same kind and under the same parent. */
static void match_node(const matching *m, uint32_t node, const char *name, likeness level)
{
    const trp_source_node *wanted = &m->to->nodes[node];
    const uint32_t parent = wanted->parent == TRP_NONE ? TRP_NONE : m->matches[wanted->parent];
    const char *bare = level == UNNUMBERED ? m->unnumbered_to[node] : trp_bare_name(name);
    uint32_t best = TRP_NONE, best_score = 0;
    for (uint32_t i = 0; i < m->from->count; i++) {
        const trp_source_node *offered = &m->from->nodes[i];
        if (!m->bare_names[i] || !is_like(m, i, name, bare, level))
            continue;
        const uint32_t score = 1U + (offered->kind == wanted->kind) + 2U * (offered->parent == parent);
        if (score > best_score) {
            best = i;
            best_score = score;
        }
    }
    m->matches[node] = best;
    if (best != TRP_NONE)
        m->bare_names[best] = NULL;
}

static void match_nodes_by(const matching *m, const trp_import_desc *desc, likeness level, bool bones)
{
    for (uint32_t i = 0; i < m->to->count; i++) {
        const uint32_t node = m->to->order[i];
        const char *name = m->to->nodes[node].name;
        if (m->matches[node] != TRP_NONE || (m->to->nodes[node].kind == TRP_JOINT_BONE) != bones)
            continue;
        if (level == MAPPED) {
            uint32_t next = 0;
            for (const char *alias; m->matches[node] == TRP_NONE && (alias = trp_next_alias(desc, name, &next));)
                match_node(m, node, alias, level);
        } else if (name[0] != '#' || m->same_tree) {
            match_node(m, node, name, level);
        }
    }
}

uint32_t *trp_match_nodes(const trp_import_desc *desc, const trp_rig *from, const trp_rig *to, trp_arena *arena)
{
    const matching m = {from,
                        to,
                        TRP_NEW(arena, const char *, from->count),
                        TRP_NEW(arena, uint32_t, to->count),
                        unnumbered_names(from, arena),
                        unnumbered_names(to, arena),
                        same_tree(from, to)};
    if (!m.bare_names || !m.matches || !m.unnumbered_from || !m.unnumbered_to)
        return NULL;
    for (uint32_t i = 0; i < from->count; i++)
        m.bare_names[i] = trp_bare_name(from->nodes[i].name);
    for (uint32_t i = 0; i < to->count; i++)
        m.matches[i] = TRP_NONE;
    /* Bones choose first, since a mesh may share a bone's name. */
    const bool numbered = !m.same_tree && (is_numbered(from) || is_numbered(to));
    for (uint32_t pass = 0; pass < 2 * LIKENESS_COUNT; pass++) {
        if (numbered || pass % LIKENESS_COUNT != UNNUMBERED)
            match_nodes_by(&m, desc, (likeness)(pass % LIKENESS_COUNT), pass < LIKENESS_COUNT);
    }
    return m.matches;
}
