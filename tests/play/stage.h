/* A small asset whose poses and motion can be worked out by hand, with an animator of two characters on it. */
#ifndef TESTS_PLAY_STAGE_H
#define TESTS_PLAY_STAGE_H

#include <troupe/troupe.h>

#include "asset/asset.h"
#include "play/evaluator_view.h"
#include "support/test.h"

/* A clip's keys put the hips at x = 10 * clip + its progress. */
enum {
    IDLE,   /* 4 s */
    WALK,   /* 1 s, and 1.5 m along Z; feet land at 0.1 and 0.6 of it */
    RUN,    /* 0.5 s, and 2 m along Z; feet land at 0.7 and 0.1 of it */
    RELOAD, /* 2 s */
    TURN,   /* 1 s, along a quarter of a circle of radius 1 that bends from +Z to +X */
    STILL,  /* 0 s */
    CLIP_COUNT
};

/* hips > spine > chest > (head, a helper of the arm > arm > hand), and hips > leg. */
enum {
    HIPS,
    SPINE,
    CHEST,
    HEAD,
    ARM_HELPER,
    ARM,
    HAND,
    LEG,
    JOINT_COUNT
};

typedef struct stage {
    trp_asset *asset;
    trp_animator *animator;
} stage;

trp_asset *stage_asset(void);

/* A slots_per_layer of 0 is the default. */
stage stage_open(uint32_t slots_per_layer);
void stage_close(const stage *s);

trp_mask add_upper_body(const stage *s);
trp_space add_space(const stage *s, const trp_blend_point *points, uint32_t count, trp_sync sync);

/* Idle, walk and run, at x = 0, 1.5 and 4. */
trp_space add_gaits(const stage *s, trp_sync sync);

/* The rest act on character 0. */
#define PLAY(s, ...) assert_ok(trp_animator_play((s)->animator, 0, TRP_DESC(trp_play_desc, __VA_ARGS__), ERR))
void advance(const stage *s, double seconds);
trp_layer_status layer_status(const stage *s, uint32_t layer);

/* A clip's share of the lowest layer that shows, that layer's weight included. */
float clip_weight(const stage *s, uint32_t clip);

/* A clip's progress in the lowest layer that shows. It must be there. */
double clip_progress(const stage *s, uint32_t clip);

/* In the whole pose, as an evaluator works it out. */
float hips_x(const stage *s);

/* Events' names, or LOOP, END or LOST, each with a space after it. */
typedef struct event_log {
    char text[4096];
} event_log;

void log_events(const stage *s, event_log *log);
void assert_events(const stage *s, const char *expected);

/* Takes the root motion, and moves a character that has come `sum` so far. */
void add_motion(const stage *s, trp_motion *sum);

#endif
