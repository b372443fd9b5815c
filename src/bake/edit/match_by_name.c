/* Moves a further file's clips onto the joints of the same names, so that each ends up where its match is. */
#include <string.h>

#include "bake/edit/joint_axes.h"
#include "bake/edit/names.h"
#include "bake/edit/resample.h"
#include "base/math3d.h"

static const float ROUNDING = 2e-6F;

/* A node's local matrix is `before`, times its match as seen from its anchor's match, times its offset. */
typedef struct transfer {
    uint32_t from, from_anchor;
    bool descends; /* whether `from` is below `from_anchor` */
    trp_mat34 before, offset;
} transfer;

typedef struct binding {
    trp_clip_file *file;
    trp_bound_node *bound; /* per node of the main file */
    uint32_t *morphs;      /* per morph of the further file: the main file's, or TRP_NONE */
    float scene_scale;

    /* The clip in hand. */
    uint8_t *channels; /* per node of the further file: those that have a track */
    transfer *transfers;
    trp_rewritten_node *rewritten;
    uint32_t rewritten_count;
} binding;

static trp_status find_moving_nodes(const binding *b, bool *moves)
{
    const trp_source *from = b->file->from.source;
    for (uint32_t i = 0; i < from->clips.count; i++) {
        trp_curves curves;
        TRP_TRY(trp_rig_curves(b->file->reader, &b->file->from, &from->clips.items[i], &curves));
        for (const trp_curve *curve = curves.moving; curve < curves.moving + curves.moving_count; curve++) {
            if (curve->track->path != TRP_PATH_MORPH)
                moves[curve->track->target] = true;
        }
        trp_arena_free(b->file->reader->scratch);
    }
    return TRP_OK;
}

/* A still node above a skeleton, such as Blender's Armature, holds each exporter's own units and axes. It is left
 * unbound, and its part in the clip goes to the bones below. */
static trp_status match_nodes(binding *b)
{
    trp_clip_file *file = b->file;
    const trp_rig *to = &file->to;
    const uint32_t *matches = trp_match_clip_file(file);
    bool *moves = TRP_NEW(file->arena, bool, file->from.count);
    bool *above_bones = TRP_NEW(file->arena, bool, to->count);
    if (!matches || !moves || !above_bones)
        return TRP_FAIL_MEMORY(file->reader->err);
    TRP_TRY(find_moving_nodes(b, moves));

    for (uint32_t i = to->count; i-- > 0;) {
        const uint32_t node = to->order[i], match = matches[node];
        const trp_source_node *n = &to->nodes[node];
        const bool container = above_bones[node] && n->kind == TRP_JOINT_NODE && match != TRP_NONE && !moves[match];
        b->bound[node].from = container ? TRP_NONE : match;
        if (n->parent != TRP_NONE && (above_bones[node] || (n->kind == TRP_JOINT_BONE && match != TRP_NONE)))
            above_bones[n->parent] = true;
    }
    for (uint32_t i = 0; i < to->count; i++) {
        const uint32_t node = to->order[i], parent = to->nodes[node].parent;
        const bool direct = parent == TRP_NONE || b->bound[parent].from != TRP_NONE;
        b->bound[node].anchor = direct ? parent : b->bound[parent].anchor;
    }
    return TRP_OK;
}

/* Some exporters put the deformer's name before a morph's, as in "face.smile". */
static bool is_prefixed(const char *name, const char *bare)
{
    const char *dot = strchr(name, '.');
    return dot && trp_names_agree(dot + 1, bare);
}

/* 0 for no match. Several meshes may have a morph of one name, so one on the matching node is preferred. */
static uint32_t morph_likeness(const binding *b, const trp_source_morph *offered, const trp_source_morph *wanted)
{
    const bool same_node = b->bound[wanted->node].from == offered->node;
    if (offered->name[0] == '#' && !same_node)
        return 0;
    if (trp_names_agree(wanted->name, offered->name))
        return same_node ? 4 : 2;
    if (is_prefixed(wanted->name, offered->name) || is_prefixed(offered->name, wanted->name))
        return same_node ? 3 : 1;
    return 0;
}

static void match_morphs(const binding *b)
{
    const trp_source *from = b->file->from.source, *to = b->file->to.source;
    for (uint32_t i = 0; i < from->morphs.count; i++) {
        uint32_t best = 0;
        b->morphs[i] = TRP_NONE;
        for (uint32_t m = 0; m < to->morphs.count; m++) {
            const uint32_t likeness = morph_likeness(b, &from->morphs.items[i], &to->morphs.items[m]);
            b->morphs[i] = likeness > best ? m : b->morphs[i];
            best = TRP_MAX(best, likeness);
        }
        b->file->used_morphs[i] = best != 0;
    }
}

static transfer plan_transfer(const binding *b, uint32_t node)
{
    const trp_rig *to = &b->file->to;
    const trp_bound_node *bound = &b->bound[node];
    const bool top = bound->anchor == TRP_NONE;
    transfer t = {
        .from = bound->from, .from_anchor = top ? TRP_NONE : b->bound[bound->anchor].from, .offset = bound->offset};
    t.descends = trp_rig_holds(&b->file->from, t.from_anchor, t.from);

    /* The parent, as seen from the anchor's match. */
    const float unscale = 1 / b->scene_scale;
    const trp_transform scene = {.rotation = TRP_QUAT_IDENTITY, .scale = {unscale, unscale, unscale}};
    trp_mat34 parent = TRP_MAT34_IDENTITY;
    for (uint32_t n = to->nodes[node].parent; n != bound->anchor; n = to->nodes[n].parent) {
        const trp_mat34 local = trp_mat34_from_transform(&to->nodes[n].rest);
        parent = trp_mat34_mul(&local, &parent);
    }
    const trp_mat34 anchor_offset = top ? trp_mat34_from_transform(&scene) : b->bound[bound->anchor].offset;
    parent = trp_mat34_mul(&anchor_offset, &parent);
    t.before = trp_relative_to(&parent, &TRP_MAT34_IDENTITY);
    return t;
}

/* `before`, times all that lies between the anchor's match and `last`, with `last` itself. */
static trp_mat34 chain_to(const binding *b, const transfer *t, const trp_value *pose, uint32_t last)
{
    const trp_rig *from = &b->file->from;
    trp_mat34 chain = TRP_MAT34_IDENTITY;
    if (!t->descends)
        chain = trp_relative_to(&from->world[t->from_anchor], &from->world[last]);
    for (uint32_t node = last; t->descends && node != t->from_anchor; node = from->nodes[node].parent) {
        const trp_transform transform = trp_joint_in(pose, node);
        const trp_mat34 local = trp_mat34_from_transform(&transform);
        chain = trp_mat34_mul(&local, &chain);
    }
    return trp_mat34_mul(&t->before, &chain);
}

static void place_on_matches(void *user, double time_s, const trp_value *pose, trp_mat34 *locals)
{
    (void)time_s;
    const binding *b = user;
    for (uint32_t i = 0; i < b->rewritten_count; i++) {
        const transfer *t = &b->transfers[i];
        const trp_mat34 chain = chain_to(b, t, pose, t->from);
        locals[i] = trp_mat34_mul(&chain, &t->offset);
    }
}

static bool is_identity(const trp_mat34 *matrix)
{
    for (uint32_t i = 0; i < 12; i++) {
        if (!(fabsf(matrix->m[i / 4][i % 4] - (i / 4 == i % 4 ? 1.0F : 0)) <= ROUNDING))
            return false;
    }
    return true;
}

/* Whether any node between the match and the anchor's has a track. */
static bool use_nodes_between(const binding *b, const transfer *t)
{
    const trp_rig *from = &b->file->from;
    bool any = false;
    if (!t->descends) {
        /* A sibling by way of a helper is still subject to its anchor's scale. */
        any = b->channels[t->from] != 0 || (b->channels[t->from_anchor] & TRP_WRITES_SCALE);
    }
    for (uint32_t n = from->nodes[t->from].parent; t->descends && n != t->from_anchor; n = from->nodes[n].parent) {
        any = any || b->channels[n] != 0;
        b->file->used_nodes[n] = true;
    }
    b->file->used_nodes[t->from] = true;
    return any;
}

/* Where the two files agree, the node takes its match's tracks as they are. Otherwise it is listed for resampling. */
static void plan_node(binding *b, uint32_t node, uint32_t *copied_to)
{
    const trp_rig *from = &b->file->from;
    const transfer t = plan_transfer(b, node);
    uint32_t channels = use_nodes_between(b, &t) ? TRP_WRITES_ALL : 0;
    if (channels == 0 && t.descends) {
        const trp_mat34 above = chain_to(b, &t, from->rest, from->nodes[t.from].parent);
        if (is_identity(&above) && is_identity(&t.offset)) {
            copied_to[t.from] = node;
            return;
        }
        const trp_vec3 scale = b->file->to.nodes[node].rest.scale;
        const bool mirrored = scale.x < 0 || scale.y < 0 || scale.z < 0; /* which a matrix may split another way */
        channels = b->channels[t.from] != 0 && mirrored ? TRP_WRITES_ALL : b->channels[t.from];
    }
    if (channels != 0) {
        b->transfers[b->rewritten_count] = t;
        b->rewritten[b->rewritten_count++] = (trp_rewritten_node){node, channels};
    }
}

static bool copy_track(const trp_source_track *track, uint32_t target, trp_arena *arena, trp_source_clip *to)
{
    trp_source_track *copy = TRP_PUSH(arena, &to->tracks);
    if (!copy)
        return false;
    *copy = *track;
    copy->target = target;
    copy->times = TRP_COPY(arena, double, track->times, track->key_count);
    copy->values =
        TRP_COPY(arena, float, track->values, trp_track_value_count(track) * trp_path_components(track->path));
    return copy->times && copy->values;
}

static trp_status bind_clip(binding *b, const trp_source_clip *from, trp_source_clip *to)
{
    trp_clip_file *file = b->file;
    trp_reader *reader = file->reader;
    uint32_t *copied_to = TRP_NEW(reader->scratch, uint32_t, file->from.count);
    b->channels = TRP_NEW(reader->scratch, uint8_t, file->from.count);
    if (!copied_to || !b->channels)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t node = 0; node < file->from.count; node++)
        copied_to[node] = TRP_NONE;
    for (uint32_t i = 0; i < from->tracks.count; i++) {
        const trp_source_track *track = &from->tracks.items[i];
        if (track->path != TRP_PATH_MORPH)
            b->channels[track->target] |= (uint8_t)(1U << track->path);
    }

    b->rewritten_count = 0;
    for (uint32_t node = 0; node < file->to.count; node++) {
        if (b->bound[node].from != TRP_NONE)
            plan_node(b, node, copied_to);
    }
    for (uint32_t i = 0; i < from->tracks.count; i++) {
        const trp_source_track *track = &from->tracks.items[i];
        const uint32_t target = (track->path == TRP_PATH_MORPH ? b->morphs : copied_to)[track->target];
        if (target != TRP_NONE && !copy_track(track, target, reader->arena, to))
            return TRP_FAIL_MEMORY(reader->err);
    }
    const trp_rewrite rewrite = {b->rewritten, b->rewritten_count, place_on_matches, b};
    return trp_resample(reader, &file->from, from, &rewrite, to);
}

trp_status trp_bind_clips(trp_clip_file *file)
{
    const trp_source *from = file->from.source;
    binding b = {.file = file,
                 .bound = TRP_NEW(file->arena, trp_bound_node, file->to.count),
                 .morphs = TRP_NEW(file->arena, uint32_t, from->morphs.count),
                 .transfers = TRP_NEW(file->arena, transfer, file->to.count),
                 .rewritten = TRP_NEW(file->arena, trp_rewritten_node, file->to.count)};
    if (!b.bound || !b.morphs || !b.transfers || !b.rewritten)
        return TRP_FAIL_MEMORY(file->reader->err);
    TRP_TRY(match_nodes(&b));
    match_morphs(&b);
    TRP_TRY(trp_compare_frames(file, b.bound, &b.scene_scale));
    for (uint32_t i = 0; i < from->clips.count; i++) {
        TRP_TRY(bind_clip(&b, &from->clips.items[i], &file->clips[i]));
        trp_arena_free(file->reader->scratch);
    }
    return TRP_OK;
}
