#include "asset/clip/segment_encoder.h"

#include "asset/clip/layout.h"
#include "base/math3d.h"

enum {
    LONGEST_SEGMENT = 3 << (TRP_MAX_SEGMENT_SHIFT - 1)
};

typedef struct encoder {
    const trp_asset *asset;
    const trp_keys *keys;
    const trp_track_plan *plans;
    bool compensate;
    float (*latest)[4]; /* each plan's last key so far, for its sign */

    /* The segment in hand. */
    uint32_t first_key, key_count;
    float scale;
    trp_field *fields;
    size_t row;         /* of these two, which have room for the longest segment */
    uint32_t *integers; /* a row for each field */
    trp_quat *drifts;   /* a row for each joint: from its rounded rotation in model space to the true one */
} encoder;

/* Rounds one component of the values, in the fewest bits. The lowest stays exact, so a weight or scale of 0 does. */
static trp_field round_field(float (*values)[4], uint32_t c, uint32_t count, float tolerance, uint32_t *integers)
{
    float low = INFINITY, high = -INFINITY;
    for (uint32_t key = 0; key < count; key++) {
        low = TRP_MIN(low, values[key][c]);
        high = TRP_MAX(high, values[key][c]);
    }
    const float extent = trp_flush_tiny(high - low);
    trp_field field = {trp_flush_tiny(low + extent / 2), 0, 0};
    for (float step = extent; step > 2 * tolerance && field.width < TRP_MAX_FIELD_BITS;) {
        field.origin = trp_flush_tiny(low);
        field.step = trp_step_of((float)(extent / ((1 << ++field.width) - 0.5)));
        step = trp_step_value(field.step);
    }
    /* A round extent, such as a weight's from 0 to 1, is worth a further bit to reach its top exactly too. */
    if (field.width != 0 && field.width < TRP_MAX_FIELD_BITS && trp_step_value(trp_step_of(extent)) == extent)
        field.step = trp_step_of(extent / (float)(1 << field.width++));
    const float step = trp_step_value(field.step);
    const double per_step = field.width != 0 ? 1 / (double)step : 0, largest = (1 << field.width) - 1;
    for (uint32_t key = 0; key < count; key++) {
        const double steps = ((double)values[key][c] - low) * per_step + 0.5;
        integers[key] = (uint32_t)TRP_MIN(steps, largest);
        values[key][c] = field.origin + step * (float)integers[key];
    }
    return field;
}

/* Turns a moving track's values in the segment into what they will decode to. */
static void round_track(const encoder *e, uint32_t group, uint32_t lane, float (*values)[4])
{
    const trp_track_plan *plan = &e->plans[group * TRP_GROUP_LANES + lane];
    float least_factor = INFINITY, tolerances[4];
    for (uint32_t key = 0; key < e->key_count; key++) {
        const float factor = trp_to_fields(plan, values[key]);
        least_factor = TRP_MIN(least_factor, factor);
    }
    trp_field_tolerances(plan, e->scale, tolerances);
    const uint32_t track = trp_moving_track(e->keys->moving[group], lane);
    for (uint32_t i = 0; i < (plan->form == TRP_FORM_FOUR_FIELDS ? 4 : TRP_MIN(plan->components, 3)); i++) {
        const uint32_t field = plan->components == 1 ? track : trp_track_field(e->keys, track, i);
        e->fields[field] =
            round_field(values, i, e->key_count, least_factor * tolerances[i], &e->integers[field * e->row]);
    }
    for (uint32_t key = 0; key < e->key_count; key++)
        trp_swap_held(plan->form, values[key]);
}

static trp_quat as_quat(const float value[4])
{
    return (trp_quat){value[0], value[1], value[2], value[3]};
}

/* Aims at the rotation that would undo the parent's drift, and leaves what it misses by as the joint's own. */
static void round_compensating(const encoder *e, uint32_t group, uint32_t lane, float (*values)[4])
{
    const uint32_t joint = trp_lane_joint(group, lane), parent = e->asset->joints[joint].parent;
    const trp_track_plan *plan = &e->plans[group * TRP_GROUP_LANES + lane];
    trp_quat *drifts = &e->drifts[joint * e->row];
    for (uint32_t key = 0; key < e->key_count; key++) {
        drifts[key] = as_quat(values[key]);
        if (parent != TRP_NONE)
            drifts[key] = trp_quat_mul(e->drifts[parent * e->row + key], drifts[key]);
        memcpy(values[key], &drifts[key], sizeof drifts[key]);
    }
    if (plan->moves)
        round_track(e, group, lane, values);
    for (uint32_t key = 0; key < e->key_count; key++) {
        const trp_quat rounded = as_quat(plan->moves ? values[key] : plan->constant);
        const trp_quat drift = trp_quat_normalize(trp_quat_mul(trp_quat_conjugate(rounded), drifts[key]));
        drifts[key] = trp_quat_align(drift, TRP_QUAT_IDENTITY);
    }
}

/* Groups are in order of joint, so parents come first. */
static void round_segment(const encoder *e)
{
    for (uint32_t i = 0; i < trp_clip_group_count(e->asset) * TRP_GROUP_LANES; i++) {
        const trp_track_plan *plan = &e->plans[i];
        const uint32_t group = i / TRP_GROUP_LANES, lane = i % TRP_GROUP_LANES;
        const bool compensates =
            e->compensate && plan->components == 4 && trp_lane_joint(group, lane) < e->asset->info.joint_count;
        float values[LONGEST_SEGMENT][4];
        if (plan->takes_spare_lane) {
            for (uint32_t key = 0; key < e->key_count; key++)
                memcpy(values[key], plan->constant, sizeof values[key]);
            round_track(e, group, lane, values);
        }
        if (!plan->moves && !compensates)
            continue;
        for (uint32_t key = 0; key < e->key_count; key++) {
            if (plan->track)
                trp_read_track_key(plan, e->first_key + key, e->latest[i]);
            memcpy(values[key], plan->track ? e->latest[i] : plan->constant, sizeof values[key]);
        }
        if (compensates)
            round_compensating(e, group, lane, values);
        else
            round_track(e, group, lane, values);
    }
}

static bool write_segment(const encoder *e, trp_segment *segment, trp_arena *arena)
{
    if (!trp_segment_lay_out(segment, e->fields, e->keys->plane_count, arena))
        return false;
    uint8_t *keys = TRP_NEW(arena, uint8_t, (size_t)segment->key_count * segment->key_bytes + TRP_KEY_PADDING);
    for (uint32_t field = 0; keys && field < e->keys->plane_count * TRP_GROUP_LANES; field++) {
        const trp_plane *plane = &segment->planes[field / TRP_GROUP_LANES];
        const uint32_t unit = trp_field_unit(plane, field % TRP_GROUP_LANES);
        uint8_t *bytes = keys + trp_field_byte(plane, field % TRP_GROUP_LANES);
        for (uint32_t key = 0; unit != 0 && key < segment->key_count; key++, bytes += segment->key_bytes) {
            for (uint32_t i = 0; i < 3; i++)
                bytes[i] |= (uint8_t)(e->integers[field * e->row + key] * unit >> (8 * i));
        }
    }
    segment->keys = keys;
    return keys != NULL;
}

bool trp_encode_segments(const trp_asset *asset, const trp_clip_keys *source, const trp_track_plan *plans,
                         trp_clip *clip, trp_arena *arena, trp_arena *scratch)
{
    const size_t field_count = (size_t)clip->keys.plane_count * TRP_GROUP_LANES;
    encoder e = {asset, &clip->keys, plans, source->compensate, .row = TRP_MIN(clip->info.key_count, LONGEST_SEGMENT)};
    trp_segment *segments = trp_cut_segments(&clip->keys, clip->info.key_count, source->segment_shift, arena);
    e.latest = trp_arena_alloc(scratch, (size_t)trp_clip_group_count(asset) * TRP_GROUP_LANES, sizeof *e.latest);
    e.fields = TRP_NEW(scratch, trp_field, field_count);
    e.integers = TRP_NEW(scratch, uint32_t, field_count * e.row);
    e.drifts = TRP_NEW(scratch, trp_quat, e.compensate ? asset->info.joint_count * e.row : 0);
    bool made = segments && e.latest && e.fields && e.integers && e.drifts;
    for (size_t i = 0; made && i < field_count; i++)
        e.fields[i].origin = 1; /* for spare lanes */
    for (uint32_t i = 0; made && i < clip->keys.segment_count; i++) {
        e.first_key = i << source->segment_shift;
        e.key_count = segments[i].key_count;
        e.scale = source->segment_scales ? source->segment_scales[i] : 1;
        round_segment(&e);
        made = write_segment(&e, &segments[i], arena);
    }
    return made;
}
