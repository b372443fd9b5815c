#include "play/movement/course.h"

#include "play/events/root_motion.h"
#include "play/movement/path.h"
#include "play/movement/view.h"

/* A blend of clips that turn never comes to move in a way that has a closed form. */
static const float ENDLESS_S = 1e9F;
static const double HEADING_REST_UNIT = 0x1p-36;

/* Kahan's sum: what rounding takes from it is kept for the next time. */
static void add_exactly(float *sum, float *rest, float more)
{
    const float before = *sum, added = more + *rest;
    *sum = before + added;
    *rest = added - (*sum - before);
}

void trp_course_settle(const trp_animator *animator, uint32_t character, trp_ticks tick)
{
    trp_course *course = &animator->storage.courses[character];
    if (course->anchor == tick)
        return;
    if (!(course->flags & TRP_COURSE_PAUSED)) {
        trp_placement *placement = &animator->storage.placements[character];
        const trp_move way = trp_course_way(animator, character, tick);
        add_exactly(&placement->position.x, &course->x_rest, (float)way.x);
        add_exactly(&placement->position.z, &course->z_rest, (float)way.z);
        if (way.yaw != 0) {
            const double heading =
                trp_wrap_angle(placement->heading + course->heading_rest * HEADING_REST_UNIT + way.yaw);
            placement->heading = (float)heading;
            course->heading_rest = (int16_t)((heading - placement->heading) / HEADING_REST_UNIT);
        }
        const float seconds = trp_course_seconds(course, tick);
        course->turn_s = TRP_MAX(course->turn_s - seconds, 0);
        course->ramp_s = TRP_MAX(course->ramp_s - seconds, 0);
    }
    course->anchor = tick;
    trp_note_movement(animator, character);
}

/* What a blend of clips does to the character at one moment. It mixes as one vector. */
typedef struct gait {
    float x, z;            /* the velocity from the clips that travel evenly */
    float uneven, turning; /* the weight of the others, and of those of them that turn */
} gait;

static TRP_FORCE_INLINE gait mix_gaits(gait a, float a_weight, gait b, float b_weight)
{
    return (gait){a.x * a_weight + b.x * b_weight, a.z * a_weight + b.z * b_weight,
                  a.uneven * a_weight + b.uneven * b_weight, a.turning * a_weight + b.turning * b_weight};
}

/* The blend at the anchor and once every fade is over. With one ramp, it goes from one to the other in a line. */
typedef struct outlook {
    gait first, last;
    uint32_t ramp_count;
    float ramp_s;
    uint32_t lasting_turns; /* slots that turn and are not on their way out */
    bool abrupt;            /* one stops, turns back or races, which a coarse piece would blur */
} outlook;

static bool steps_evenly(const trp_clip *clip)
{
    const uint64_t slack = 1 << 13;
    for (uint32_t i = 1; i < clip->footfall_count; i++) {
        const uint64_t step = (clip->footfalls[i] - clip->footfalls[i - 1]) & (TRP_PHASE_END - 1);
        if (step * clip->footfall_count - TRP_PHASE_END + slack > 2 * slack)
            return false;
    }
    return true;
}

static TRP_NO_INLINE gait uneven_gait(const trp_slot_record *slot, const trp_clip *clip, trp_ticks elapsed,
                                      outlook *view)
{
    const int64_t twice_a_second = INT64_MAX / TRP_TICKS_PER_SECOND * 4;
    if (slot->mode == TRP_PLAY_CLAMP && trp_slot_position(slot, elapsed) == (slot->rate > 0 ? TRP_CYCLE : 0))
        return (gait){0};
    uint32_t key = 0;
    while (key < clip->motion_count && clip->motion[key].yaw == 0)
        key++;
    const bool turns = key < clip->motion_count;
    view->lasting_turns += turns && slot->weight_to > 0;
    view->abrupt |= slot->mode != TRP_PLAY_LOOP || slot->rate > twice_a_second || slot->rate < -twice_a_second;
    return (gait){.uneven = 1, .turning = turns ? 1 : 0};
}

static TRP_FORCE_INLINE gait slot_gait(const trp_slot_record *slot, const trp_clip *clip, trp_ticks elapsed,
                                       outlook *view)
{
    const trp_motion_key *keys = clip->motion;
    if (clip->motion_count == 0 || slot->rate == 0)
        return (gait){0};
    if (clip->motion_count != 2 || keys[0].yaw != 0 || keys[1].yaw != 0 || slot->mode != TRP_PLAY_LOOP ||
        ((slot->flags & TRP_SLOT_BY_FOOTFALLS) && !steps_evenly(clip)))
        return uneven_gait(slot, clip, elapsed, view);
    const float cycles_per_second = (float)slot->rate * (float)((double)TRP_TICKS_PER_SECOND * 0x1p-64);
    return (gait){(keys[1].x - keys[0].x) * cycles_per_second, .z = (keys[1].z - keys[0].z) * cycles_per_second};
}

static void add_ramp(outlook *view, float rate, trp_ticks elapsed)
{
    const float left = 1 - trp_ramp_progress(rate, elapsed);
    if (left > 0) {
        view->ramp_count++;
        view->ramp_s = TRP_MAX(view->ramp_s, TRP_MIN(left / (rate * (float)TRP_TICKS_PER_SECOND), ENDLESS_S));
    }
}

/* The layer's slots have been summed by weight, and are not yet divided by the sum of those. */
static TRP_FORCE_INLINE gait lay_over(gait below, gait layer, float weight_sum, float hold)
{
    return mix_gaits(below, 1 - hold * trp_slot_coverage(weight_sum), layer, weight_sum > 1 ? hold / weight_sum : hold);
}

static outlook look_ahead(const trp_animator *animator, uint32_t character, trp_ticks tick)
{
    outlook view = {0};
    for (uint32_t layer = 0; layer < animator->layer_count; layer++) {
        const trp_layer_record *record = trp_record_at(animator, character * animator->layer_count + layer);
        const float hold = record->slot_count ? trp_hold_on_root(animator, record) : 0;
        if (hold == 0)
            continue;
        const trp_ticks elapsed = tick - record->anchor;
        const float fade = trp_ramp_progress(record->fade_rate, elapsed);
        gait first = {0}, last = {0};
        float first_sum = 0, last_sum = 0;
        for (const trp_slot_record *slot = trp_slots_of(record), *end = slot + record->slot_count; slot != end;
             slot++) {
            const gait own = slot_gait(slot, &animator->clips[slot->clip], elapsed, &view);
            first = mix_gaits(first, 1, own, trp_slot_weight(slot, fade));
            last = mix_gaits(last, 1, own, slot->weight_to);
            first_sum += trp_slot_weight(slot, fade);
            last_sum += slot->weight_to;
        }
        view.first = lay_over(view.first, first, first_sum, hold * trp_layer_own_weight(record, elapsed));
        view.last = lay_over(view.last, last, last_sum, hold * record->weight_to);
        add_ramp(&view, record->fade_rate, elapsed);
        add_ramp(&view, record->weight_rate, elapsed);
    }
    return view;
}

static void follow_clips(trp_course *course, const outlook *view, float scale)
{
    const float per_second = view->ramp_s > 0 ? scale / view->ramp_s : 0;
    course->ramp_s = view->ramp_s;
    course->velocity_x = view->last.x * scale;
    course->velocity_z = view->last.z * scale;
    course->acceleration_x = (view->last.x - view->first.x) * per_second;
    course->acceleration_z = (view->last.z - view->first.z) * per_second;
    if (view->first.turning + view->last.turning > 0 || view->abrupt || view->ramp_count > 1) {
        /* These are trp_root_motion's own pieces, since the least difference in heading grows with the distance. */
        course->flags |= TRP_COURSE_IN_PIECES | TRP_COURSE_FINE;
        const bool settles = view->last.turning == 0 || (view->lasting_turns == 1 && view->last.turning > 1 - 1e-6F);
        course->ramp_s = settles ? ceilf(view->ramp_s * 120) / 120 : ENDLESS_S;
    } else if (view->first.uneven + view->last.uneven > 0) {
        course->flags |= TRP_COURSE_IN_PIECES;
    }
}

void trp_course_plan(const trp_animator *animator, uint32_t character)
{
    trp_course *course = &animator->storage.courses[character];
    const uint16_t before = course->flags;
    course->flags &= TRP_COURSE_STEERED | TRP_COURSE_BY_VELOCITY;
    if (trp_record_at(animator, character * animator->layer_count)->flags & TRP_LAYER_INACTIVE) {
        course->flags |= TRP_COURSE_PAUSED;
    } else if (!(course->flags & TRP_COURSE_BY_VELOCITY)) {
        const outlook view = look_ahead(animator, character, course->anchor);
        follow_clips(course, &view, animator->storage.placements[character].scale);
    }
    if ((before | course->flags) & TRP_COURSE_IN_PIECES)
        trp_course_schedule(animator, character);
    trp_note_movement(animator, character);
}

void trp_course_schedule(const trp_animator *animator, uint32_t character)
{
    const trp_course *course = &animator->storage.courses[character];
    const trp_ticks longest = TRP_COURSE_PIECES * trp_course_piece(course);
    const bool is_long = (course->flags & TRP_COURSE_IN_PIECES) &&
                         TRP_MAX(course->turn_s, course->ramp_s) * (float)TRP_TICKS_PER_SECOND > (float)longest;
    trp_timers_set(&animator->storage.course_timers, character, is_long ? course->anchor + longest : TRP_NEVER);
}

void trp_course_refresh(const trp_animator *animator, uint32_t character)
{
    const trp_course *course = &animator->storage.courses[character];
    /* A whole number of fine pieces, so that those to come fall where they would have. */
    trp_course_settle(animator, character, animator->now - (animator->now - course->anchor) % TRP_MOTION_PIECE);
    trp_course_plan(animator, character);
}

trp_status trp_movement_reserve(trp_animator *animator, bool courses, trp_error *err)
{
    trp_storage_shape shape = animator->storage.shape;
    if (shape.has_placements && (shape.has_courses || !courses))
        return TRP_OK;
    shape.has_placements = true;
    shape.has_courses = courses;
    return trp_storage_reshape(animator, shape, err);
}

void trp_character_unplace(trp_animator *animator, uint32_t character)
{
    const trp_storage *storage = &animator->storage;
    if (!storage->placements || storage->placements[character].scale == 0)
        return;
    storage->placements[character] = (trp_placement){0};
    if (storage->courses) {
        storage->courses[character] = (trp_course){0};
        trp_course_schedule(animator, character);
    }
    trp_note_movement(animator, character);
}

trp_movement_view trp_animator_movement(const trp_animator *animator)
{
    const trp_storage *storage = &animator->storage;
    return (trp_movement_view){storage->placements, storage->courses, &storage->placement_changes,
                               &storage->course_changes, &animator->ground};
}
