/* The source scene: what every reader fills and the bake consumes. It is plain data in the file's own units and axes.
 *
 * Readers need not check its indices, cycles or finiteness, nor its joint, vertex and clip limits unless they would
 * allocate past them: the bake does, before it relies on any of it. The bake changes arrays in place, so no two
 * tracks or meshes share their values (times may be shared). Names may be NULL. */
#ifndef TRP_IMPORT_SOURCE_H
#define TRP_IMPORT_SOURCE_H

#include <troupe/edit.h>
#include <troupe/sprite.h>

#include "asset/defaults.h"
#include "base/memory.h"

/* In any order. Where a local transform shears, the reader splits it over the node and TRP_JOINT_HELPER nodes, each
 * named after its owner with a suffix. Nodes that a skin uses need not be marked as bones. */
typedef struct trp_source_node {
    const char *name;
    uint32_t parent; /* TRP_NONE for a root */
    uint32_t owner;  /* helpers only: the node that this one serves */
    trp_joint_kind kind;
    trp_transform rest;
    const char *part; /* of a human body, such as "leftUpperArm", if the file says; or NULL */
} trp_source_node;

typedef struct trp_source_skeleton {
    const char *name;
    uint32_t root_node;
} trp_source_skeleton;

typedef struct trp_source_morph {
    const char *name;
    uint32_t node;
    float rest_weight; /* 1 is the whole target */
} trp_source_morph;

typedef enum trp_source_path {
    TRP_PATH_ROTATION,    /* 4 floats; the bake normalises them */
    TRP_PATH_TRANSLATION, /* 3 */
    TRP_PATH_SCALE,       /* 3 */
    TRP_PATH_MORPH        /* 1 */
} trp_source_path;

typedef enum trp_interpolation {
    TRP_INTERPOLATE_LINEAR, /* lerp, or short-way slerp. Two keys at one time are a step, and the later one counts. */
    TRP_INTERPOLATE_STEP,
    TRP_INTERPOLATE_CUBIC /* as in glTF: each key is an in tangent, a value and an out tangent, per second */
} trp_interpolation;

/* Holds its end values outside its keys. A format with other curves samples them on each of its frames. */
typedef struct trp_source_track {
    uint32_t target; /* a node, or a morph */
    trp_source_path path;
    trp_interpolation interpolation;
    uint32_t key_count;  /* at least 1 */
    const double *times; /* seconds from the clip's start, never falling */
    float *values;
} trp_source_track;

/* A number that is no part of the pose. Its track's path is TRP_PATH_MORPH, and has no target. */
typedef struct trp_source_curve {
    const char *name; /* not NULL */
    trp_source_track track;
} trp_source_curve;

/* What has no track stays at rest. */
typedef struct trp_source_clip {
    const char *name;
    double duration_s;
    double frame_rate_hz;              /* 0 if the format has no frames */
    TRP_LIST(trp_source_track) tracks; /* of several with one target and path, the last counts */
    uint32_t motion_count;             /* not for readers: the root motion that the bake took out */
    const struct trp_motion_key *motion;
    bool is_cut; /* not for readers: the bake cut it from a take */
    TRP_LIST(trp_source_curve) curves;
} trp_source_clip;

/* Skinning takes a vertex to world(node) * inverse_bind * position. */
typedef struct trp_source_bone {
    uint32_t node;
    trp_mat34 inverse_bind;
} trp_source_bone;

typedef struct trp_source_influence {
    uint32_t bone;
    float weight; /* the bake divides by the vertex's sum */
} trp_source_influence;

typedef struct trp_source_target {
    uint32_t morph;
    uint32_t count;
    uint32_t *vertices; /* NULL: one delta for every vertex */
    trp_vec3 *positions;
    trp_vec3 *normals; /* may be NULL */
} trp_source_target;

/* Counter-clockwise triangles of one material under one node. Optional arrays are NULL. The bake welds equal
 * vertices, drops unused ones, and generates the normals and tangents that are missing. */
typedef struct trp_source_mesh {
    const char *name;  /* NULL: the node's */
    uint32_t node;     /* a vertex with no influence lands at world(node) * position */
    uint32_t material; /* or TRP_NONE */
    uint32_t vertex_count;
    uint32_t index_count;
    uint32_t bone_count;
    bool flat;    /* without normals: give each face its own, and do not smooth over equal positions */
    bool carried; /* after skinning, world(node) * world_to_carrier moves it again */

    uint32_t *indices;
    trp_vec3 *positions;
    trp_vec3 *normals;
    float *tangents; /* these three as in trp_mesh */
    float *uvs;
    uint8_t *colors;

    trp_source_bone *bones;
    uint32_t *influence_starts; /* vertex_count + 1, if there are bones */
    trp_source_influence *influences;
    float *dual_quaternion_shares;
    trp_mat34 world_to_carrier;

    TRP_LIST(trp_source_target) targets;
} trp_source_mesh;

/* The bake works out the UVs, and finds a place for a frame that has pixels of its own. */
typedef struct trp_source_frame {
    trp_sprite_frame frame;
    const uint8_t *pixels; /* width x height, if it is in no texture yet */
    const char *origin;    /* among several files, the name of its own, or of a loose image's folder */
    bool has_pivot;
    bool groups_by_name;   /* a number at the end of its name puts it in a clip */
    bool named_by_animate; /* then that number is the last four digits, as in punch20001 */
} trp_source_frame;

/* Each frame lasts its own duration. */
typedef struct trp_source_sprite_clip {
    const char *name;
    const char *origin; /* as a frame's */
    trp_play_mode mode;
    uint32_t repeat_count;
    uint32_t frame_count;
    uint32_t *frames;
} trp_source_sprite_clip;

/* It happens in every clip that shows the frame. */
typedef struct trp_source_sprite_event {
    const char *name;
    uint32_t frame;
} trp_source_sprite_event;

typedef enum trp_axis {
    TRP_AXIS_NEGATIVE_Z = -3,
    TRP_AXIS_NEGATIVE_Y = -2,
    TRP_AXIS_NEGATIVE_X = -1,
    TRP_AXIS_X = 1,
    TRP_AXIS_Y = 2,
    TRP_AXIS_Z = 3
} trp_axis;

typedef struct trp_source {
    const char *format; /* for people: "FBX 7400 binary" */
    double unit_m;      /* starts as 1 */
    trp_axis axes[3];   /* the file's axes that become X, Y and Z; starts as X, Y, Z. The bake rewinds a mirror. */

    TRP_LIST(trp_source_node) nodes;
    TRP_LIST(trp_source_skeleton) skeletons; /* if there are none, each tree of bones is named after its root */
    TRP_LIST(trp_source_morph) morphs;
    TRP_LIST(trp_source_clip) clips;
    TRP_LIST(trp_source_mesh) meshes;
    TRP_LIST(trp_material) materials;
    TRP_LIST(trp_texture) textures;
    TRP_LIST(trp_spring) springs; /* these two name their nodes */
    TRP_LIST(trp_collider) colliders;
    const trp_asset *baked; /* not for readers: the asset that the nodes are from, which has their meshes; or NULL */

    /* A source that has sprite frames has no nodes. */
    TRP_LIST(trp_source_frame) sprite_frames;
    TRP_LIST(trp_source_sprite_clip) sprite_clips;
    TRP_LIST(trp_sprite_slice) sprite_slices;
    TRP_LIST(trp_source_sprite_event) sprite_events;
} trp_source;

static inline const char *trp_source_mesh_name(const trp_source *source, const trp_source_mesh *mesh)
{
    return mesh->name ? mesh->name : source->nodes.items[mesh->node].name;
}

static inline uint32_t trp_path_components(trp_source_path path)
{
    return path == TRP_PATH_ROTATION ? 4 : path == TRP_PATH_MORPH ? 1 : 3;
}

/* Keys, and tangents where there are any. */
static inline size_t trp_track_value_count(const trp_source_track *track)
{
    return (size_t)track->key_count * (track->interpolation == TRP_INTERPOLATE_CUBIC ? 3 : 1);
}

/* A key's value as the file has it. A cubic key's lies between its two tangents. */
static inline const float *trp_track_key_floats(const trp_source_track *track, uint32_t key)
{
    const size_t index = track->interpolation == TRP_INTERPOLATE_CUBIC ? (size_t)key * 3 + 1 : key;
    return track->values + index * trp_path_components(track->path);
}

#endif
