#include "play/movement/course.h"

#include "play/movement/gait.h"
#include "play/movement/view.h"

/* The blend at the anchor and once every fade is over. With one ramp, it goes from one to the other in a line. */
typedef struct outlook {
    trp_gait first, last;
    uint32_t ramp_count;
    float ramp_s;
    uint32_t lasting_turns; /* slots that turn and are not on their way out */
    bool abrupt;            /* one stops, turns back or races, which a coarse piece would blur */
} outlook;

static TRP_NO_INLINE trp_gait uneven_gait(const trp_slot_record *slot, const trp_clip *clip, trp_ticks elapsed,
                                          outlook *view)
{
    const int64_t twice_a_second = INT64_MAX / TRP_TICKS_PER_SECOND * 4;
    if (slot->mode == TRP_PLAY_CLAMP && trp_slot_position(slot, elapsed) == (slot->rate > 0 ? TRP_CYCLE : 0))
        return (trp_gait){0};
    uint32_t key = 0;
    while (key < clip->motion_count && clip->motion[key].yaw == 0)
        key++;
    const bool turns = key < clip->motion_count;
    view->lasting_turns += turns && slot->weight_to > 0;
    view->abrupt |= slot->mode != TRP_PLAY_LOOP || slot->rate > twice_a_second || slot->rate < -twice_a_second;
    return (trp_gait){.uneven = 1, .turning = turns ? 1 : 0};
}

static TRP_FORCE_INLINE trp_gait slot_gait(const trp_slot_record *slot, const trp_clip *clip, trp_ticks elapsed,
                                           outlook *view)
{
    if (clip->motion_count == 0 || slot->rate == 0)
        return (trp_gait){0};
    return trp_travels_evenly(slot, clip) ? trp_gait_at_rate(trp_stride_of(clip), slot->rate)
                                          : uneven_gait(slot, clip, elapsed, view);
}

static void add_ramp(outlook *view, float rate, trp_ticks elapsed)
{
    const float left = 1 - trp_ramp_progress(rate, elapsed);
    if (left > 0) {
        view->ramp_count++;
        view->ramp_s = TRP_MAX(view->ramp_s, trp_ramp_seconds(rate, left));
    }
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
        trp_gait first = {0}, last = {0};
        float first_sum = 0, last_sum = 0;
        for (const trp_slot_record *slot = trp_slots_of(record), *end = slot + record->slot_count; slot != end;
             slot++) {
            const trp_gait own = slot_gait(slot, &animator->clips[slot->clip], elapsed, &view);
            first = trp_mix_gaits(first, 1, own, trp_slot_weight(slot, fade));
            last = trp_mix_gaits(last, 1, own, slot->weight_to);
            first_sum += trp_slot_weight(slot, fade);
            last_sum += slot->weight_to;
        }
        view.first = trp_lay_gait_over(view.first, first, first_sum, hold * trp_layer_own_weight(record, elapsed));
        view.last = trp_lay_gait_over(view.last, last, last_sum, hold * record->weight_to);
        add_ramp(&view, record->fade_rate, elapsed);
        add_ramp(&view, record->weight_rate, elapsed);
    }
    return view;
}

static void follow_clips(trp_course *course, const outlook *view, float scale)
{
    trp_ramp_course(course, view->first, view->last, view->ramp_s, scale);
    if (view->first.turning + view->last.turning > 0 || view->abrupt || view->ramp_count > 1) {
        /* These are trp_root_motion's own pieces, since the least difference in heading grows with the distance. */
        course->flags |= TRP_COURSE_IN_PIECES | TRP_COURSE_FINE;
        const bool settles = view->last.turning == 0 || (view->lasting_turns == 1 && view->last.turning > 1 - 1e-6F);
        course->ramp_s = settles ? ceilf(view->ramp_s * 120) / 120 : TRP_ENDLESS_S;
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
