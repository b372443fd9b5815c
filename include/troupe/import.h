/* Turns the files that artists export into assets. Link `troupe_import`. A shipped game needs none of this. */
#ifndef TROUPE_IMPORT_H
#define TROUPE_IMPORT_H

#include <troupe/edit.h>
#include <troupe/sprite.h>

/* Past a limit an import stops at once with TRP_ERR_LIMIT, and the message names the field. */
typedef struct trp_import_limits {
    uint32_t struct_size;
    uint32_t max_nesting;            /* of blocks within a file; 0: 256 */
    uint64_t max_file_bytes;         /* 0: 1 GiB */
    uint64_t max_decompressed_bytes; /* all that one file unpacks to, images included; 0: 2 GiB */
    uint32_t max_joints;             /* 0: 8,192 */
    uint32_t max_vertices;           /* of all meshes together; 0: 16 million */
    uint32_t max_clip_seconds;       /* 0: two hours */
    uint32_t max_image_side;         /* in pixels; 0: 16,384 */
} trp_import_limits;

typedef uint32_t trp_up_axis;
enum {
    TRP_UP_FROM_FILE = 0,
    TRP_UP_X = 1,
    TRP_UP_Y = 2,
    TRP_UP_Z = 3
};

typedef uint32_t trp_import_flags;
enum {
    TRP_IMPORT_ANIMATION_ONLY = 1,   /* joints and clips; no meshes, materials or textures */
    TRP_IMPORT_ANY_FOLDER = 2,       /* lets a file open side files that are not in or below its own folder */
    TRP_IMPORT_RETARGET = 4,         /* clip_files are other humanoids, matched by body part and not by name */
    TRP_IMPORT_ROOT_MOTION = 8,      /* clips play in place, and keep their travel and turning as root motion */
    TRP_IMPORT_KEEP_YAW = 16,        /* root motion takes the travel only */
    TRP_IMPORT_DROP_UNUSED = 32,     /* leaves out nodes that no bone or mesh needs, and that hang from no bone */
    TRP_IMPORT_NO_LEVELS = 64,       /* no levels of detail: the bake is quicker, and crowds are slower */
    TRP_IMPORT_TRIM = 128,           /* each clip starts at its first key, and not at time 0 */
    TRP_IMPORT_BROWSER_DELAYS = 256, /* a GIF's delays of 0 and 10 ms become 100 ms, as in browsers */

    /* For models, in place of pixels: block-compressed mipmaps for the GPU, or only each texture's name and size. */
    TRP_IMPORT_TEXTURE_BLOCKS = 0x1000,
    TRP_IMPORT_TEXTURE_NAMES = 0x2000,

    TRP_IMPORT_NO_CLIPS = 0x4000,   /* leaves out the main file's own clips, as for a body that plays a library's */
    TRP_IMPORT_NO_PLANTING = 0x8000 /* retargeted legs keep the actor's angles, and their feet may slide */
};

/* A clip cut from a take. A take that is cut from is not kept itself. The layouts of these two are frozen. */
typedef struct trp_clip_cut {
    const char *name;
    const char *take;   /* NULL: the only one */
    double start, end;  /* from the take's start, in seconds */
    uint32_t in_frames; /* 1: they count the take's frames instead */
    uint32_t reserved;
} trp_clip_cut;

typedef struct trp_clip_marker {
    const char *clip;
    const char *event; /* NULL: a footfall; list a clip's in the order of its gait */
    double time_s;
} trp_clip_marker;

typedef uint32_t trp_motion_choice;
enum {
    TRP_MOTION_NONE = 0, /* the clip stays as it is */
    TRP_MOTION_TRAVEL = 1,
    TRP_MOTION_TRAVEL_AND_YAW = 2
};

/* The root motion of one clip, whatever the flags say of the others. The layout is frozen. */
typedef struct trp_clip_motion {
    const char *clip;
    trp_motion_choice choice;
    uint32_t reserved;
} trp_clip_motion;

#define TRP_COLOR_KEY(rgb) (UINT32_C(0xFF000000) | (rgb))

typedef struct trp_import_desc {
    uint32_t struct_size;
    trp_import_flags flags;
    const trp_allocator *allocator;
    const trp_file_reader *file_reader;
    const trp_import_limits *limits;

    /* Called now and then on the importing thread. done runs from 0 to 1 within each stage. */
    void (*progress)(void *user, const char *stage, float done);
    void *progress_user;

    const char *code_page; /* of text whose format fixes none, or that is not UTF-8, such as "CP949" */
    float max_error_m;     /* at the skin; 0: 1/4000 of the model's size */
    float unit_m;          /* the length of one of the file's units; 0: what the file says */
    trp_up_axis up_axis;

    uint32_t clip_file_count;
    const char *const *clip_files; /* further files, whose clips bind by joint name */

    /* For sprites. Their further files add frames and clips, and plain images among them are loose frames. */
    const trp_flipbook_desc *grid; /* cuts a still image into frames and a clip; the image's size is filled in */
    float frames_per_second;       /* for frames that state no duration; 0: 10 */
    uint32_t color_key;            /* TRP_COLOR_KEY(0xRRGGBB) becomes transparent; 0: none does */
    uint32_t atlas_side;           /* in pixels, of the pages that loose frames are packed into; 0: 4,096 */
    uint32_t reserved;

    /* For characters. docs/baking.md explains each. */
    const trp_joint_pair *attachments; /* the first of each pair is hung from the second; clips look the same */
    const trp_joint_pair *joint_map;   /* pairs of names that mean one joint, for binding and retargeting */
    const trp_clip_cut *cuts;
    const trp_clip_marker *markers;
    uint32_t attachment_count, joint_map_count, cut_count, marker_count;
    const char *root_motion_joint; /* implies TRP_IMPORT_ROOT_MOTION; NULL: the root or the hips, whichever travels */

    /* Called with the path of each buffer or image before it is looked for: for reloading, or a build's dependencies.
     */
    void (*side_file)(void *user, const char *path);
    void *side_file_user;

    /* Further files whose meshes the character wears (compose.h). An attachment may name a node of one of them. */
    const char *const *part_files;
    uint32_t part_file_count;
    uint32_t clip_motion_count;

    /* For sprites: the slice that gives each frame's pivot, or "center". NULL: what the file says, or else a guess. */
    const char *pivot;

    const trp_clip_motion *clip_motions;
    const trp_edit_desc *edit; /* made last, as by trp_asset_edit; may be NULL. Markers may name its mirrors. */

    const char *const *trimmed_clips; /* that start at their first key, even without TRP_IMPORT_TRIM */
    uint32_t trimmed_clip_count;
    uint32_t reserved_b;
} trp_import_desc;

/* Reads any supported file, recognised by its content, and bakes it; a .troupe file is loaded, and may be given
 * more clips and markers. The caller destroys *asset. What was dropped or guessed is in its warnings. desc may be NULL.
 * Errors: TRP_ERR_IO, _TRUNCATED, _CORRUPT, _UNSUPPORTED, _LIMIT or _MEMORY, or _NOT_FOUND for a name that an option
 * gives or a clip file that binds nowhere. The message starts with the path. */
TRP_API trp_status trp_import(const char *path, const trp_import_desc *desc, trp_asset **asset, trp_error *err);

/* The same from memory. path names the data in messages, and says where its side files are. */
TRP_API trp_status trp_import_memory(const char *path, const void *bytes, size_t size, const trp_import_desc *desc,
                                     trp_asset **asset, trp_error *err);

#endif
