/* Small animated rigs, described in code and written as glTF for the bake to import. */
#ifndef TESTS_BAKE_PUPPET_H
#define TESTS_BAKE_PUPPET_H

#include "import/source.h"
#include "support/import.h"
#include "support/test.h"

enum {
    PUPPET_JOINTS = 48,
    PUPPET_TRACKS = 96,
    PUPPET_FLOATS = 1 << 16,
    PUPPET_TEXT = 1 << 16
};

typedef struct puppet_joint {
    char name[48];
    uint32_t parent;
    trp_transform rest;
    bool plain;     /* a node that is no bone */
    trp_vec3 flesh; /* in model space: bind_skin gives it a triangle that reaches this far, unless that is 0 */
} puppet_joint;

typedef struct puppet_track {
    uint32_t joint;
    trp_source_path path;
    trp_interpolation interpolation;
    uint32_t key_count;
    const float *times, *values;
} puppet_track;

/* Has one clip, named "take". */
typedef struct puppet {
    puppet_joint joints[PUPPET_JOINTS];
    uint32_t joint_count;
    puppet_track tracks[PUPPET_TRACKS];
    uint32_t track_count;
    /* If not 0, the last joint holds a triangle with a corner this far along its X, and a morph "bulge" that moves that
     * corner as far along Y. */
    float reach;
    const char *morph_prefix; /* may be NULL */
    const char *extensions;   /* the file's, as JSON with ' for "; may be NULL */
    const float *skin;        /* see bind_skin */
    uint32_t skin_corners;

    float data[PUPPET_FLOATS];
    uint32_t data_count;
    char text[PUPPET_TEXT];
    size_t text_size;
    char data_path[64];
} puppet;

/* The caller frees it. */
puppet *new_puppet(void);

/* parent may be NULL. */
puppet_joint *add_joint(puppet *p, const char *name, const char *parent, trp_vec3 offset);
uint32_t puppet_index(const puppet *p, const char *name);

/* The times and values are copied. */
void add_track(puppet *p, const char *joint, puppet_track track);

/* One linear span, over the first second. */
void add_slide(puppet *p, const char *joint, trp_vec3 from, trp_vec3 to);
void add_turn(puppet *p, const char *joint, trp_quat from, trp_quat to);

/* Once all joints are added: gives the puppet a skinned mesh, bound in the rest pose as it is now. */
void bind_skin(puppet *p);

/* The puppet's model matrix for a joint, from its tracks alone and with no help from the bake. They must be linear. */
trp_mat34 puppet_matrix_at(const puppet *p, uint32_t joint, float time_s);

/* Fills files[0] and files[1] with the puppet's two. */
void write_puppet(puppet *p, const char *path, memory_file *files);

/* Imports the first as "hero.gltf" with the second, if any, as the clip file "moves/jump.gltf". desc may be NULL. */
trp_status try_puppets(puppet *hero, puppet *mover, const trp_import_desc *desc, trp_asset **asset, trp_error *err);
trp_asset *import_puppets(puppet *hero, puppet *mover, const trp_import_desc *desc);

/* The same, for what must fail. */
trp_status refuse_puppets(puppet *hero, puppet *mover, const trp_import_desc *desc, trp_error *err);

/* Fails each allocation of that import in turn. */
void starve_puppets(puppet *hero, puppet *mover, const trp_import_desc *desc);

trp_quat degrees_about(float x, float y, float z, float degrees);

/* The farthest that two matrices put the origin, or a point a metre from it, apart. */
float matrix_distance(const trp_mat34 *a, const trp_mat34 *b);

#endif
