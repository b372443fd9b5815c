/* 3ds Max's keyed controllers, and the samples that the exporter writes in place of any other. */
#ifndef TRP_IMPORT_ASE_CONTROLLER_H
#define TRP_IMPORT_ASE_CONTROLLER_H

#include "import/ase/entries.h"

typedef enum trp_ase_curve {
    TRP_ASE_SAMPLED,
    TRP_ASE_LINEAR,
    TRP_ASE_TCB,
    TRP_ASE_BEZIER
} trp_ase_curve;

/* A position is the vector. A scale is factors along axes that the rotation turns. */
typedef struct trp_ase_value {
    trp_vec3 vector;
    trp_quat rotation;
} trp_ase_value;

typedef struct trp_ase_key {
    double tick;
    trp_ase_value value;
    trp_vec3 change;            /* since the key before. For rotations it is axis times angle, and may be many turns. */
    trp_vec3 arriving, leaving; /* slopes, per whole span between keys */
    float tension, continuity, bias, ease_in, ease_out;
    uint32_t flags; /* of a Bezier key */
    bool jumps;     /* the key before holds until this one */
} trp_ase_key;

typedef struct trp_ase_controller {
    trp_source_path path;
    trp_ase_curve curve;
    uint32_t key_count;
    trp_ase_key *keys;
} trp_ase_controller;

enum {
    TRP_ASE_PATH_COUNT = 3
};

/* Reads a *TM_ANIMATION block, which may be NULL, into the controllers for each trp_source_path of a node. */
trp_status trp_ase_read_controllers(const trp_ase_file *file, const trp_ase_entry *animation, const char *node_name,
                                    trp_ase_controller controllers[TRP_ASE_PATH_COUNT]);

/* When the move towards a key starts. The exporter leaves out samples that repeat the one before, so a gap of more
 * than sample_ticks is a hold. */
double trp_ase_departure(const trp_ase_controller *controller, uint32_t key, double sample_ticks);

trp_ase_value trp_ase_evaluate(const trp_ase_controller *controller, double tick, double sample_ticks);

#endif
