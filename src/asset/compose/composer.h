/* What the steps of one composition share. */
#ifndef TRP_ASSET_COMPOSE_COMPOSER_H
#define TRP_ASSET_COMPOSE_COMPOSER_H

#include <troupe/compose.h>

#include "asset/clip/map.h"
#include "asset/compose/rest_rig.h"
#include "base/error.h"

/* The body or a library, as a source of clips. */
typedef struct trp_clip_source {
    const trp_asset *asset;
    trp_rest_rig rig;
    uint8_t *moved; /* for each joint, a bit for each channel that any clip takes from rest */
    bool *moved_morphs;
} trp_clip_source;

/* The body or a part, as a source of meshes, and what became of its things in the result. */
typedef struct trp_piece {
    const trp_asset *asset;
    uint32_t *joints;
    trp_binding *bindings;  /* its own, on the result's joints */
    trp_mat34 *corrections; /* for each of a part's joints: from its units and axes to those of its place */
    uint32_t *morph_joints;
    uint32_t *palette;
    uint32_t *materials;
    uint32_t first_mesh, first_morph;
    bool is_left_out; /* a body's stand-in mesh of bones, once it has parts */
} trp_piece;

typedef struct trp_composer {
    trp_compose_desc desc;
    const char *const *part_names; /* for messages; may be NULL */
    trp_asset *result;             /* starts as a view of the body */
    trp_arena scratch;
    trp_error *err;
    trp_clip_source *sources; /* the body, then the libraries */
    trp_piece *pieces;        /* the body, then the parts; NULL if there are no parts */
    char label[32];           /* the latest that was asked for */
} trp_composer;

/* How messages name one. It lies in scratch. */
const char *trp_library_label(trp_composer *composer, uint32_t library);
const char *trp_part_label(trp_composer *composer, uint32_t part);

/* Adds "label: text" to the result's warnings. text is NULL if memory ran out in making it. */
trp_status trp_compose_warn(trp_composer *composer, const char *label, const char *text);

/* Whether any piece's springs, colliders or legs find a joint by this name. */
bool trp_name_must_be_unique(const trp_composer *composer, const char *name);

/* Finds when a lent clip has the result's feet planted, unless its source has the same legs. */
trp_status trp_fit_contacts(const trp_composer *composer, const trp_asset *source, trp_clip *clip);

/* In the order in which they run. The five in the middle are for parts. */
trp_status trp_survey_clips(trp_composer *composer);
trp_status trp_join_part_joints(trp_composer *composer);
trp_status trp_join_springs(trp_composer *composer, const trp_piece *piece);
trp_status trp_join_palettes(trp_composer *composer);
trp_status trp_join_materials(trp_composer *composer);
trp_status trp_join_meshes(trp_composer *composer);
trp_status trp_join_clips(trp_composer *composer);

#endif
