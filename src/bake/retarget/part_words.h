/* What the words in a joint's name say about it. */
#ifndef TRP_BAKE_RETARGET_PART_WORDS_H
#define TRP_BAKE_RETARGET_PART_WORDS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum trp_side {
    TRP_LEFT,
    TRP_RIGHT,
    TRP_MIDDLE,
    TRP_SIDES = TRP_MIDDLE
} trp_side;

/* Rigs disagree on some of these: a "leg" is a thigh or a shin, and a "shoulder" a clavicle or an upper arm. */
typedef enum trp_word {
    TRP_WORD_NONE,
    TRP_WORD_HIP,
    TRP_WORD_NECK,
    TRP_WORD_HEAD,
    TRP_WORD_CLAVICLE,
    TRP_WORD_SHOULDER,
    TRP_WORD_ARM,
    TRP_WORD_UPPER_ARM,
    TRP_WORD_LOWER_ARM,
    TRP_WORD_ELBOW,
    TRP_WORD_WRIST,
    TRP_WORD_HAND,
    TRP_WORD_LEG,
    TRP_WORD_UPPER_LEG,
    TRP_WORD_LOWER_LEG,
    TRP_WORD_KNEE,
    TRP_WORD_ANKLE,
    TRP_WORD_FOOT,
    TRP_WORD_TOES,
    TRP_WORD_FINGER, /* no finger in particular, or the palm; the five follow */
    TRP_WORD_THUMB,
    TRP_WORD_INDEX,
    TRP_WORD_MIDDLE,
    TRP_WORD_RING,
    TRP_WORD_LITTLE
} trp_word;

/* "Hero1_arm_upper.L.001" is an upper arm on the left, with one unknown word. */
typedef struct trp_part_name {
    trp_word word;
    trp_side side;
    uint32_t unknown_words;
    bool auxiliary; /* a control, a twist bone or the like, which is named after a part that it is not */
    bool end;       /* it only marks where its parent's bone ends */
    bool deforms;   /* it says so, as Rigify's do */
} trp_part_name;

trp_part_name trp_read_part_name(const char *name);

#endif
