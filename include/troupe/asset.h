/* An asset holds everything that one kind of character or sprite shares, and any number of players use it at once.
 *
 * The structs here are views into the asset, valid until it is destroyed. Later versions may append to them, so
 * reach each through its accessor, which gives NULL for an index out of range. Names are UTF-8 and never NULL. */
#ifndef TROUPE_ASSET_H
#define TROUPE_ASSET_H

#include <troupe/base.h>

typedef struct trp_asset trp_asset;

typedef struct trp_load_desc {
    uint32_t struct_size;
    uint32_t reserved;
    const trp_allocator *allocator;
    const trp_file_reader *file_reader;
} trp_load_desc;

/* Loads a .troupe file, without ever holding a copy of it. The caller destroys *asset. desc may be NULL.
 * Errors: TRP_ERR_IO, _TRUNCATED, _CORRUPT, _MEMORY, or _UNSUPPORTED for a file from a newer Troupe. */
TRP_API trp_status trp_asset_load(const char *path, const trp_load_desc *desc, trp_asset **asset, trp_error *err);

/* The same from memory. The bytes are not needed afterwards. */
TRP_API trp_status trp_asset_load_memory(const void *bytes, size_t size, const trp_load_desc *desc, trp_asset **asset,
                                         trp_error *err);

/* Writes a .troupe file atomically. The same asset gives the same bytes. Errors: TRP_ERR_IO, _MEMORY. */
TRP_API trp_status trp_asset_save(const trp_asset *asset, const char *path, trp_error *err);

/* Whatever was made from the asset must be destroyed first. */
TRP_API void trp_asset_destroy(trp_asset *asset);

typedef struct trp_asset_info {
    uint32_t joint_count;
    uint32_t skeleton_count;
    uint32_t clip_count;
    uint32_t morph_count;
    uint32_t mesh_count;
    uint32_t material_count;
    uint32_t texture_count;
    uint32_t palette_count; /* matrices in one character's skinning palette */
    uint32_t warning_count;
    uint32_t sprite_frame_count, sprite_clip_count, sprite_slice_count;
    trp_vec3 rest_min, rest_max; /* the rest pose's meshes, or its joints if it has none */
    float size_m;                /* the diagonal of that box */
    float max_error_m;           /* the bound that the bake was given */
    float source_unit_m;         /* one unit of the source file */
    const char *source_format;   /* such as "glTF 2.0" */
    const char *source_axes;     /* the source's axes that became X, Y and Z, such as "+X +Z -Y" */
} trp_asset_info;

TRP_API const trp_asset_info *trp_asset_get_info(const trp_asset *asset);

/* What the import dropped, guessed or could not achieve, as one printable line. */
TRP_API const char *trp_asset_warning(const trp_asset *asset, uint32_t index);

typedef uint32_t trp_joint_kind;
enum {
    TRP_JOINT_NODE = 0, /* a group, a mesh's node or a control */
    TRP_JOINT_BONE = 1, /* part of a skeleton */
    TRP_JOINT_CAMERA = 2,
    TRP_JOINT_LIGHT = 3,
    TRP_JOINT_TARGET = 4, /* what a camera or a light looks at */
    TRP_JOINT_HELPER = 5  /* not in the source: it holds part of its owner's transform, where that shears */
};

/* Every node of the source is a joint, and parents come before their children. */
typedef struct trp_joint {
    const char *name;         /* "#INDEX" where the source gave none */
    uint32_t parent;          /* TRP_NONE for a root */
    uint32_t authored_parent; /* the parent as the artist sees it, skipping helpers */
    uint32_t owner;           /* the joint that a helper serves; any other joint's own index */
    trp_joint_kind kind;
    trp_transform rest; /* relative to the parent */
    const char *part;   /* of a VRM or a retargeted humanoid, such as "LeftUpperArm"; NULL for any other joint */
} trp_joint;

TRP_API const trp_joint *trp_asset_joint(const trp_asset *asset, uint32_t index);

/* Two joints, by name. The layout is frozen. */
typedef struct trp_joint_pair {
    const char *first, *second;
} trp_joint_pair;

/* A named tree of bones. An asset's skeletons are all posed together. */
typedef struct trp_skeleton {
    const char *name;
    uint32_t root_joint;
} trp_skeleton;

TRP_API const trp_skeleton *trp_asset_skeleton(const trp_asset *asset, uint32_t index);

/* An event with a length and a value, such as when a blow can hit and how hard. The layouts of these four are frozen.
 */
typedef struct trp_window {
    const char *name;
    float start_s, end_s;
    float value;
    uint32_t reserved;
} trp_window;

typedef struct trp_curve_key {
    float time_s, value;
} trp_curve_key;

/* A named number that runs straight from key to key, and holds beyond them. Two keys at one time are a step. */
typedef struct trp_clip_curve {
    const char *name;
    const trp_curve_key *keys; /* in order of time */
    uint32_t key_count;
    uint32_t reserved;
} trp_clip_curve;

typedef struct trp_footfall {
    float time_s;
    uint32_t leg; /* of a humanoid, 0 is the left. Marked footfalls take turns at 0 and 1. */
} trp_footfall;

typedef struct trp_clip_info {
    const char *name;
    double duration_s;
    uint64_t memory_bytes;
    uint32_t key_count;
    float error_m;      /* the largest distance from the source's curves that the bake measured, at the skin */
    trp_play_mode mode; /* that its project file gives it, for a game to pass on to trp_play_desc */
    uint32_t window_count, curve_count, footfall_count;
    const trp_window *windows;
    const trp_clip_curve *curves;
    const trp_footfall *footfalls; /* in order of time: as marked (events.h), or else as the bake found them */
} trp_clip_info;

TRP_API const trp_clip_info *trp_asset_clip(const trp_asset *asset, uint32_t index);

/* One animated weight, which drives a morph target in one or more meshes. Masks treat it as part of its joint. */
typedef struct trp_morph {
    const char *name;
    uint32_t joint;
    float rest_weight;
} trp_morph;

TRP_API const trp_morph *trp_asset_morph(const trp_asset *asset, uint32_t index);

/* A palette's matrix is this joint's model matrix times inverse_bind. */
typedef struct trp_binding {
    trp_mat34 inverse_bind;
    uint32_t joint;
} trp_binding;

TRP_API const trp_binding *trp_asset_binding(const trp_asset *asset, uint32_t palette_index);

/* The layouts of these two are frozen. */
typedef struct trp_influences {
    uint16_t palette_index[4];
    float weight[4]; /* heaviest first; over all of a vertex's sets they sum to 1 */
} trp_influences;

typedef struct trp_morph_delta {
    uint32_t morph;
    trp_vec3 position, normal;
} trp_morph_delta;

enum {
    TRP_MESH_BONES = 1,       /* not in the source: it draws the skeleton of a file that has no mesh */
    TRP_MESH_COLORS_BAKED = 2 /* a far level: its colors include the base colour map, and it is drawn without maps */
};

/* Triangles of one material, counter-clockwise. Every mesh is skinned: a rigid one has one influence. A vertex is
 * morphed first, then skinned into model space. A source mesh with several materials gives several of one name. */
typedef struct trp_mesh {
    const char *name;
    uint32_t flags;
    uint32_t joint; /* the node that holds it */
    uint32_t material;
    uint32_t vertex_count;
    uint32_t index_count;
    uint32_t influence_sets; /* trp_influences per vertex; at least 1 */
    const uint32_t *indices;
    const trp_vec3 *positions;
    const trp_vec3 *normals;
    const float *tangents; /* 4 per vertex; the bitangent is w * cross(normal, tangent), and points up the image */
    const float *uvs;      /* 2 per vertex; (0, 0) is the image's top left */
    const uint8_t *colors; /* linear RGBA per vertex, or NULL for white */
    const trp_influences *influences;
    const float *dual_quaternion_shares; /* per vertex, from 0 (matrix blending) to 1; NULL if all are 0 */
    const uint32_t *morph_starts;        /* vertex v has morph_deltas[starts[v]] up to [starts[v + 1]]; or NULL */
    const trp_morph_delta *morph_deltas;
} trp_mesh;

TRP_API const trp_mesh *trp_asset_mesh(const trp_asset *asset, uint32_t index);

/* A level of detail: simpler meshes that stand in for all of the asset's own, on the same palette. */
typedef struct trp_level {
    float error_m; /* how far it strays from the full meshes; never less than the level before */
    uint32_t part_count;
} trp_level;

/* Levels count from 1, since level 0 is the asset's own meshes. */
TRP_API const trp_level *trp_asset_level(const trp_asset *asset, uint32_t level);

/* What is left of one mesh in a level, and which mesh that was. source_mesh may be NULL. */
TRP_API const trp_mesh *trp_asset_level_part(const trp_asset *asset, uint32_t level, uint32_t part,
                                             uint32_t *source_mesh);

typedef uint8_t trp_wrap;
enum {
    TRP_WRAP_REPEAT = 0,
    TRP_WRAP_CLAMP = 1,
    TRP_WRAP_MIRROR = 2
};

/* The layout is frozen. */
typedef struct trp_map {
    uint32_t texture;         /* TRP_NONE if the material has no such map */
    float uv_transform[2][3]; /* rows, applied to (u, v, 1) */
    trp_wrap wrap_u, wrap_v;
    uint8_t nearest; /* 1: magnify without filtering */
    uint8_t reserved;
} trp_map;

typedef uint32_t trp_alpha_mode;
enum {
    TRP_ALPHA_OPAQUE = 0,
    TRP_ALPHA_MASK = 1,
    TRP_ALPHA_BLEND = 2
};

/* Vertex colours always multiply the base colour. These say what else they multiply. */
typedef uint32_t trp_material_flags;
enum {
    TRP_MATERIAL_COLORED_SPECULAR = 1, /* the specular colour's part above 4%, as on a metal */
    TRP_MATERIAL_COLORED_EMISSION = 2,
    TRP_MATERIAL_UNLIT = 4 /* all its colour is emission, so a character's tint multiplies that too */
};

/* Colours are linear, and each is multiplied by its map, whose RGB is sRGB. The normal map is linear. */
typedef struct trp_material {
    const char *name;
    float base_color[4];
    float specular[3]; /* reflectance when seen head on */
    float gloss;       /* 1 - roughness; multiplied by the specular map's alpha */
    float emissive[3];
    float normal_scale;
    float alpha_cutoff;
    trp_alpha_mode alpha_mode;
    uint32_t double_sided;
    trp_map base_color_map, normal_map, specular_map, emissive_map;
    trp_material_flags flags;
} trp_material;

TRP_API const trp_material *trp_asset_material(const trp_asset *asset, uint32_t index);

/* Textures are RGBA, unless their import asked for blocks or names (troupe/import.h). */
typedef uint32_t trp_texture_format;
enum {
    TRP_TEXTURE_RGBA = 0,
    TRP_TEXTURE_NAME_ONLY = 1, /* the game loads the image itself */
    TRP_TEXTURE_BC1 = 2,       /* opaque; 8 bytes for each 4 x 4 pixels */
    TRP_TEXTURE_BC3 = 3,       /* with alpha; 16 bytes */
    TRP_TEXTURE_BC5 = 4        /* a normal map's x and y, from which z follows; 16 bytes */
};

typedef struct trp_texture {
    const char *name;
    uint32_t width, height;
    const uint8_t *pixels; /* RGBA with straight alpha, top row first; NULL in any other format */
    trp_texture_format format;
    uint32_t mip_count;    /* of blocks: each mipmap has half the sides of the one before, rounded down, to 1 x 1 */
    const uint8_t *blocks; /* the mipmaps one after another, largest first and top row first; or NULL */
    float mean[4];         /* without pixels, their mean as a linear colour */
} trp_texture;

TRP_API const trp_texture *trp_asset_texture(const trp_asset *asset, uint32_t index);

/* Each gives the first index with that name, or TRP_NONE. A bone wins over another joint of the same name. A mesh
 * is also found by the name of its node. */
TRP_API uint32_t trp_asset_find_joint(const trp_asset *asset, const char *name);
TRP_API uint32_t trp_asset_find_skeleton(const trp_asset *asset, const char *name);
TRP_API uint32_t trp_asset_find_clip(const trp_asset *asset, const char *name);
TRP_API uint32_t trp_asset_find_layer(const trp_asset *asset, const char *name); /* of its project file */
TRP_API uint32_t trp_asset_find_morph(const trp_asset *asset, const char *name);
TRP_API uint32_t trp_asset_find_mesh(const trp_asset *asset, const char *name);
TRP_API uint32_t trp_asset_find_texture(const trp_asset *asset, const char *name);

#endif
