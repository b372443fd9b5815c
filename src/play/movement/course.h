/* Keeping a steered character's course in step with what it plays. */
#ifndef TRP_PLAY_MOVEMENT_COURSE_H
#define TRP_PLAY_MOVEMENT_COURSE_H

#include "play/movement/settle.h"

static inline bool trp_is_steered(const trp_animator *animator, uint32_t character)
{
    return animator->storage.courses && animator->storage.courses[character].flags != 0;
}

static inline trp_ticks trp_course_piece(const trp_course *course)
{
    return TRP_TICKS_PER_SECOND / (course->flags & TRP_COURSE_FINE ? 120 : 30);
}

/* Works out from its layers how it moves from the anchor on. It comes after any change to them. */
void trp_course_plan(const trp_animator *animator, uint32_t character);

/* Sets the timer of a course in pieces, and does what that timer is for. */
void trp_course_schedule(const trp_animator *animator, uint32_t character);
void trp_course_refresh(const trp_animator *animator, uint32_t character);

/* Tells the change tracker of a character's placement and course. */
static inline void trp_note_movement(const trp_animator *animator, uint32_t character)
{
    if (!animator->tracked)
        return;
    trp_change_set_add(&animator->storage.placement_changes, character / TRP_PLACEMENTS_PER_PACK);
    if (animator->storage.courses)
        trp_change_set_add(&animator->storage.course_changes, character);
}

static inline float trp_scale_or_1(float scale)
{
    return scale != 0 ? scale : 1;
}

static inline void trp_prefetch_movement(const trp_animator *animator, uint32_t character)
{
    const trp_storage *storage = &animator->storage;
    if (storage->placements) {
        TRP_PREFETCH(&storage->placements[character]);
        TRP_PREFETCH(&storage->placements[character].scale);
    }
    if (storage->courses) {
        TRP_PREFETCH(&storage->courses[character]);
        TRP_PREFETCH(&storage->courses[character].acceleration_z);
    }
}

/* Makes sure of the arrays of placements, and of courses too if it is asked to. Errors: TRP_ERR_MEMORY. */
trp_status trp_movement_reserve(trp_animator *animator, bool courses, trp_error *err);

#endif
