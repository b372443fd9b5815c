/* The part of a snapshot that says where a character is and how it moves. */
#include <string.h>

#include "play/movement/course.h"
#include "play/movement/view.h"
#include "play/snapshot/parts.h"

enum {
    KNOWN_FLAGS = 2 * TRP_COURSE_FINE - 1
};

typedef struct saved_movement {
    trp_course course; /* its anchor holds the time since the anchor */
    trp_placement placement;
    uint32_t reserved;
} saved_movement;

static size_t movement_size(const trp_animator *animator)
{
    return animator->storage.shape.has_placements ? sizeof(saved_movement) : 0;
}

static void save_movement(const trp_animator *animator, uint32_t character, uint8_t *bytes)
{
    saved_movement saved = {.placement = animator->storage.placements[character]};
    if (trp_is_steered(animator, character)) {
        saved.course = animator->storage.courses[character];
        saved.course.anchor = saved.course.flags & TRP_COURSE_PAUSED ? 0 : animator->now - saved.course.anchor;
    }
    memcpy(bytes, &saved, sizeof saved);
}

static bool is_sound(const trp_animator *animator, const saved_movement *saved, const trp_saved_layer *layers)
{
    const trp_course *course = &saved->course;
    const trp_placement *placement = &saved->placement;
    const float values[] = {course->x_rest,         course->z_rest,         course->turn_rate,  course->turn_s,
                            course->ramp_s,         course->velocity_x,     course->velocity_z, placement->heading,
                            course->acceleration_x, course->acceleration_z, placement->scale};
    bool sound = trp_all_finite(values, TRP_COUNT_OF(values)) && trp_vec3_is_finite(placement->position) &&
                 placement->scale >= 0 && saved->reserved == 0;
    if (course->flags == 0)
        return sound;
    const bool paused = course->flags & TRP_COURSE_PAUSED;
    sound = sound && (course->flags & TRP_COURSE_STEERED) && !(course->flags & ~KNOWN_FLAGS) && course->anchor >= 0 &&
            course->turn_s >= 0 && course->ramp_s >= 0 && fabsf(course->turn_rate * course->turn_s) < 4 &&
            placement->scale > 0 && paused == (bool)(layers->record.flags & TRP_LAYER_INACTIVE) &&
            !(paused && (course->flags & TRP_COURSE_IN_PIECES));
    for (uint32_t i = 0; i < animator->layer_count; i++)
        sound = sound && course->anchor <= layers[i].record.anchor;
    return sound;
}

static trp_status check_movement(const trp_animator *animator, trp_bytes bytes, trp_saved_layer *layers, trp_error *err)
{
    saved_movement saved = {0};
    memcpy(&saved, bytes.data, TRP_MIN(bytes.size, sizeof saved));
    if (bytes.size != sizeof saved || !is_sound(animator, &saved, layers))
        return TRP_FAIL(err, TRP_ERR_CORRUPT, "the snapshot holds a movement that steering cannot give");
    return TRP_OK;
}

static trp_status reserve_movement(trp_animator *animator, trp_bytes bytes, trp_error *err)
{
    saved_movement saved;
    memcpy(&saved, bytes.data, sizeof saved);
    return trp_movement_reserve(animator, saved.course.flags != 0, err);
}

/* The saved plan replays bit for bit, but holds only if the clips here travel as the saved ones did. */
static void restore_course(trp_animator *animator, uint32_t character, trp_course saved)
{
    trp_course *course = &animator->storage.courses[character];
    *course = (trp_course){0};
    if (saved.flags != 0) {
        saved.anchor = animator->now - saved.anchor;
        *course = saved;
        trp_course_plan(animator, character);
        if (course->flags == saved.flags && course->velocity_x == saved.velocity_x &&
            course->velocity_z == saved.velocity_z)
            *course = saved;
    }
    trp_course_schedule(animator, character);
}

/* A snapshot with no movement is of a character that was never placed. */
static void restore_movement(trp_animator *animator, uint32_t character, trp_bytes bytes)
{
    if (bytes.size == 0) {
        trp_character_unplace(animator, character);
        return;
    }
    saved_movement saved;
    memcpy(&saved, bytes.data, sizeof saved);
    animator->storage.placements[character] = saved.placement;
    if (animator->storage.courses)
        restore_course(animator, character, saved.course);
    trp_note_movement(animator, character);
}

const trp_snapshot_part trp_movement_part = {"MOVE",         movement_size,    save_movement,
                                             check_movement, restore_movement, reserve_movement};
