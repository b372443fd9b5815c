/* A state machine chooses what one layer plays, from the character's parameters. It is described by plain data, and
 * any number of characters share it. The layouts of the four kinds of list item here are frozen. */
#ifndef TROUPE_MACHINE_H
#define TROUPE_MACHINE_H

#include <troupe/animator.h>

enum {
    TRP_MAX_PARAMETERS = 64, /* in one animator */
    TRP_MAX_CONDITIONS = 4
};

typedef uint32_t trp_parameter_kind;
enum {
    TRP_PARAMETER_VALUE = 0,  /* a number, or 0 and 1 for a switch */
    TRP_PARAMETER_TRIGGER = 1 /* stays set until a transition that tests it is taken */
};

/* An animator's machines share the parameters that have one name. */
typedef struct trp_parameter {
    const char *name;
    trp_parameter_kind kind;
    float initial;
} trp_parameter;

/* With neither a clip nor a space, the layer shows nothing in this state. */
typedef struct trp_state {
    const char *name;
    const char *clip;
    const char *x, *y;           /* the parameters that place the point in the blend space; NULL: 0 */
    const char *speed_parameter; /* multiplies speed; may be NULL */
    trp_space space;
    trp_play_mode mode;
    float speed; /* 0: 1 */
    uint32_t reserved;
} trp_state;

typedef uint32_t trp_test;
enum {
    TRP_IS_SET = 0, /* not 0; the only test of a trigger */
    TRP_IS_CLEAR = 1,
    TRP_IS_ABOVE = 2, /* these four compare with `value` */
    TRP_IS_BELOW = 3,
    TRP_IS_EQUAL = 4,
    TRP_IS_NOT_EQUAL = 5
};

typedef struct trp_condition {
    const char *parameter; /* NULL: no condition */
    trp_test test;
    float value;
} trp_condition;

typedef uint32_t trp_transition_flags;
enum {
    TRP_TRANSITION_UNINTERRUPTIBLE = 1, /* no other is taken until its fade is over */
    TRP_TRANSITION_RESTART = 2          /* "any state" includes the state that it leads to */
};

typedef struct trp_transition {
    const char *from; /* NULL: any state */
    const char *to;
    trp_condition when[TRP_MAX_CONDITIONS]; /* all must hold */
    /* 0: at any time. Otherwise not before the state has played this share of its clip, where 1 is the end; and if
     * the state repeats, only as it passes that place. */
    float exit_time;
    float fade_s;              /* 0: 0.1 */
    trp_play_flags play_flags; /* TRP_PLAY_CUT, _KEEP_PHASE or _INERTIAL */
    trp_transition_flags flags;
} trp_transition;

typedef struct trp_machine_desc {
    uint32_t struct_size;
    uint32_t parameter_count;
    uint32_t state_count;
    uint32_t transition_count;
    const trp_parameter *parameters;
    const trp_state *states;           /* it starts in the first */
    const trp_transition *transitions; /* of those that are ready, the first is taken */
} trp_machine_desc;

/* Belongs to the animator that made it, and is never 0. */
typedef uint32_t trp_machine;

/* Copies the description, names included, and gives every character the machine's new parameters.
 * Errors: TRP_ERR_NOT_FOUND for an unknown name, or TRP_ERR_ARGUMENT; the message says which item and why.
 *         TRP_ERR_LIMIT past TRP_MAX_PARAMETERS or 4,096 states; TRP_ERR_MEMORY. */
TRP_API trp_status trp_animator_add_machine(trp_animator *animator, const trp_machine_desc *desc, trp_machine *machine,
                                            trp_error *err);

/* Hands a layer to a machine, until a call plays or stops that layer. The first state fades in over fade_s; 0 is at
 * once. Transitions are taken inside trp_animator_advance, and each state lasts at least 1/120 s.
 * Errors: TRP_ERR_UNSUPPORTED if it has an inertial transition and the animator has a feed. */
TRP_API trp_status trp_animator_start_machine(trp_animator *animator, uint32_t character, uint32_t layer,
                                              trp_machine machine, float fade_s, trp_error *err);

/* Sends the machine that a layer runs to a state, even the one that it is in, over fade_s; 0 is at once.
 * Errors: TRP_ERR_ARGUMENT if the layer runs none; TRP_ERR_NOT_FOUND. */
TRP_API trp_status trp_animator_set_state(trp_animator *animator, uint32_t character, uint32_t layer, const char *state,
                                          float fade_s, trp_error *err);

/* Sets one of a character's parameters. 1 pulls a trigger, and 0 takes that back. Errors: TRP_ERR_NOT_FOUND. */
TRP_API trp_status trp_animator_set_parameter(trp_animator *animator, uint32_t character, const char *name, float value,
                                              trp_error *err);

/* A parameter's number for the two calls below, or TRP_NONE. It holds for the animator's life. */
TRP_API uint32_t trp_animator_find_parameter(const trp_animator *animator, const char *name);

/* Set and read one parameter of many characters. */
TRP_API trp_status trp_animator_set_parameters(trp_animator *animator, trp_characters characters, uint32_t parameter,
                                               const float *values, trp_error *err);
TRP_API trp_status trp_animator_get_parameters(const trp_animator *animator, trp_characters characters,
                                               uint32_t parameter, float *values, trp_error *err);

#endif
