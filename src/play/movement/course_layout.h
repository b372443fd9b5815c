/* How a character moves, as the CPU and shaders/crowd/crowd_move.comp both read it. Like playback, it is anchored: the
 * character's trp_placement holds where it stood at the anchor, and the heading that its turn ends at. t seconds later,
 *
 *   heading  = that heading - turn_rate * max(turn_s - t, 0)
 *   velocity = velocity - acceleration * max(ramp_s - t, 0), in the character's own space
 *
 * whose integral has a closed form. That covers a given velocity, and any blend of clips that travel evenly. For other
 * clips the way is summed from the layers' records: in short pieces until the turn and the ramp are over, and then in
 * one. The anchor is never before a layer's, and moves on before there are more than TRP_COURSE_PIECES pieces. */
#ifndef TRP_PLAY_MOVEMENT_COURSE_LAYOUT_H
#define TRP_PLAY_MOVEMENT_COURSE_LAYOUT_H

#include <troupe/movement.h>

enum {
    TRP_COURSE_STEERED = 0x01, /* without this the rest is all zero */
    TRP_COURSE_BY_VELOCITY = 0x02,
    TRP_COURSE_PAUSED = 0x04,    /* the character is inactive, and t is 0 */
    TRP_COURSE_IN_PIECES = 0x08, /* of 1/30 s, */
    TRP_COURSE_FINE = 0x10       /* or of 1/120 s */
};

enum {
    TRP_COURSE_PIECES = 64,
    TRP_PLACEMENTS_PER_PACK = 4 /* which fill five cells, and are uploaded together; a scale of 0 is not placed */
};

typedef struct trp_course {
    trp_ticks anchor;
    float x_rest, z_rest; /* what the placement's floats rounded away, so that moving the anchor adds up no error */
    float turn_rate, turn_s;
    float ramp_s;
    uint16_t flags;
    int16_t heading_rest; /* likewise, in 2^-36 radians */
    float velocity_x, velocity_z;
    float acceleration_x, acceleration_z;
} trp_course;

_Static_assert(sizeof(trp_course) == 48 && sizeof(trp_placement) == 20, "the shader reads them word by word");

#endif
