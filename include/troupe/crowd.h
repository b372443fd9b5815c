/* A crowd draws all of an animator's characters on the GPU. Play, fade, layer, deactivate and remove them through the
 * animator, as on the CPU; the crowd adds where each one stands, its tint and which of its meshes show. Only what
 * changed is uploaded. For several kinds of character, draw a crowd of each: they merge by depth.
 *
 * The rules in gl.h or vk.h apply to every call here. */
#ifndef TROUPE_CROWD_H
#define TROUPE_CROWD_H

#include <troupe/gl.h>
#include <troupe/movement.h>
#include <troupe/pose.h>

typedef struct trp_crowd trp_crowd;

enum {
    TRP_MAX_LIGHTS = 16,
    TRP_MAX_VIEWS = 4,
    TRP_CROWD_LEVELS = 12 /* room for an asset's levels of detail; level 0 is its own meshes */
};

typedef struct trp_crowd_desc {
    uint32_t struct_size;
    uint32_t scratch_bytes; /* the most for palettes, and again for those of motion; sets a batch's size; 0: 384 MiB */

    /* GLSL 4.30 that defines `vec3 trp_shade(trp_surface surface)`, giving a linear colour. It runs in fragment and
     * compute shaders alike; docs/crowds.md has what it may use. NULL: trp_lit(surface), the built-in lighting. */
    const char *shading_source;
} trp_crowd_desc;

/* gpu and the animator must outlive *crowd, which the caller destroys. Characters start at the origin, untinted and
 * with every mesh shown. desc may be NULL.
 * Errors: TRP_ERR_ARGUMENT if the animator has a crowd or a feed already; _GRAPHICS with the compiler's message if
 *         shading_source is wrong; _LIMIT if the asset is too large for the driver; _MEMORY. */
TRP_API trp_status trp_crowd_create(trp_gpu *gpu, trp_animator *animator, const trp_crowd_desc *desc, trp_crowd **crowd,
                                    trp_error *err);
TRP_API void trp_crowd_destroy(trp_crowd *crowd);

/* trp_animator_add, and the character stands at placement, untinted and with every mesh shown. Errors: _MEMORY. */
TRP_API trp_status trp_crowd_add(trp_crowd *crowd, const trp_mat34 *placement, uint32_t *character, trp_error *err);

/* Sets the model-to-world matrices of `count` characters from `first` on. They may scale, but not mirror. A
 * character is where the later of these put it: this call, or the animator's placing and steering (movement.h). */
TRP_API trp_status trp_crowd_place(trp_crowd *crowd, uint32_t first, uint32_t count, const trp_mat34 *placements,
                                   trp_error *err);
TRP_API trp_status trp_crowd_get_placement(const trp_crowd *crowd, uint32_t character, trp_mat34 *placement,
                                           trp_error *err);

/* The crowd's buffer with a trp_mat34 for every character, as it last drew or culled them, for the host's shaders to
 * read. It is valid until the crowd is next used, and 0 until it has placed anyone itself. */
TRP_API uint32_t trp_crowd_placement_buffer(const trp_crowd *crowd);

/* Multiplies a character's base colour by a linear RGB colour. */
TRP_API trp_status trp_crowd_set_tint(trp_crowd *crowd, uint32_t character, trp_vec3 tint, trp_error *err);

/* Gives `count` characters from `first` on four floats each, which reach the host's shader in their surfaces bit for
 * bit. They start as zeros. Errors: TRP_ERR_MEMORY. */
TRP_API trp_status trp_crowd_set_values(trp_crowd *crowd, uint32_t first, uint32_t count, const float *values,
                                        trp_error *err);

/* Shows or hides one of the asset's meshes on one character, at every level of detail. */
TRP_API trp_status trp_crowd_show_mesh(trp_crowd *crowd, uint32_t character, uint32_t mesh, bool shown, trp_error *err);

/* Shows a copy of a pose, such as a ragdoll's, in place of the character's own and its modifiers, until the next call
 * or until pose is NULL. Its playback runs on unseen. The pose must be of the same asset. Errors: TRP_ERR_MEMORY. */
TRP_API trp_status trp_crowd_show_pose(trp_crowd *crowd, uint32_t character, const trp_pose *pose, trp_error *err);

typedef struct trp_mount_desc {
    uint32_t struct_size;
    uint32_t character;
    trp_crowd *crowd; /* another of the same trp_gpu, which may have mounts of its own, but not in the rider's crowd */
    uint32_t joint;
    uint32_t reserved;
} trp_mount_desc;

/* Hangs a character from a joint of another crowd's, on the GPU, until desc is NULL or that crowd is destroyed. The
 * rider's placement is then relative to the joint, and it is hidden while its mount is inactive or removed. Drawing the
 * riders counts as a call on the mounts' crowd. Errors: TRP_ERR_LIMIT for mounts in over 16 crowds; _MEMORY. */
TRP_API trp_status trp_crowd_mount(trp_crowd *crowd, uint32_t rider, const trp_mount_desc *desc, trp_error *err);

/* A camera and the rectangle that it fills, as for glViewport. The layout is frozen. */
typedef struct trp_view {
    const trp_camera *camera;
    int32_t x, y;
    uint32_t width, height;
    uint32_t framebuffer; /* 0: the one that is bound */
    uint32_t reserved;
} trp_view;

typedef uint32_t trp_light_kind;
enum {
    TRP_LIGHT_OFF = 0,
    TRP_LIGHT_DIRECTIONAL = 1,
    TRP_LIGHT_POINT = 2,
    TRP_LIGHT_SPOT = 3
};

/* The layout is frozen. */
typedef struct trp_light {
    trp_light_kind kind;
    trp_vec3 color; /* linear: what a white surface that faces the light shows, from 1 m unless it is directional */
    trp_vec3 position;
    trp_vec3 direction; /* in which the light travels */
    float range_m;      /* where a point or spot light has faded to nothing; 0: nowhere */
    float inner_angle;  /* from a spot's axis to where it starts to fade */
    float outer_angle;  /* and to where it ends */
} trp_light;

typedef struct trp_lighting_desc {
    uint32_t struct_size;
    uint32_t light_count; /* at most TRP_MAX_LIGHTS */
    const trp_light *lights;
    trp_vec3 ambient_sky, ambient_ground; /* linear, on surfaces that face up and down */

    const trp_camera *shadow_camera; /* what the shadow map was drawn with; NULL: no shadows */
    uint32_t shadow_texture;         /* of depth: a GL_TEXTURE_2D, or a name from trp_vk_name_resource */
    uint32_t shadow_light;           /* the index of the light that it blocks */

    /* In place of shadow_camera: cascades that were drawn side by side into shadow_texture, the finest first. */
    const trp_view *shadow_views;
    uint32_t shadow_view_count; /* at most TRP_MAX_VIEWS */
    uint32_t reserved;
} trp_lighting_desc;

/* Under wireframe, polygon offset, depth clamping or an upper-left clip origin, the hardware draws everything. */
typedef uint32_t trp_raster;
enum {
    TRP_RASTER_AUTO = 0,     /* compute for characters up to compute_below_px on screen, hardware above */
    TRP_RASTER_HARDWARE = 1, /* the only one that a multisampled framebuffer smooths */
    TRP_RASTER_COMPUTE = 2   /* all but see-through materials, and characters that fill the view or touch the eye */
};

typedef uint32_t trp_draw_flags;
enum {
    TRP_DRAW_DEPTH_ONLY = 1,    /* for a shadow map or a depth pre-pass */
    TRP_DRAW_LINEAR_OUTPUT = 2, /* no sRGB encoding: for an HDR target, or under GL_FRAMEBUFFER_SRGB */
    TRP_DRAW_FULL_DETAIL = 4,
    TRP_DRAW_LEVEL_COLORS = 8, /* paints each level of detail in its own colour */
    TRP_DRAW_TIMED = 16,       /* measures each pass for trp_crowd_get_stats, which slows the draw a little */
    TRP_DRAW_SURFACES = 32,    /* leaves the target alone, and fills trp_crowd_surface_buffer */
    TRP_DRAW_NO_SKIPPING = 64  /* poses and draws even those who cannot change the picture, to check or time that */
};

typedef struct trp_draw_desc {
    uint32_t struct_size;
    trp_draw_flags flags;
    const trp_camera *camera;
    const trp_lighting_desc *lighting; /* NULL: daylight from over the viewer's shoulder */
    float max_error_px;                /* that a level of detail may show; 0: 1 */
    trp_raster raster;
    float compute_below_px; /* 0: chosen by timing both rasterisers on the card */

    /* A buffer of the host's with a trp_mat34 for every character, used in place of trp_crowd_place's; 0: none.
     * If a shader wrote it, first call glMemoryBarrier with GL_SHADER_STORAGE_BARRIER_BIT. */
    uint32_t placement_buffer;
    uint32_t placement_offset; /* in bytes, and a multiple of 16 */
    uint32_t placement_stride; /* likewise; 0: 48 */

    /* In place of camera and the viewport: up to TRP_MAX_VIEWS, such as a shadow's cascades or two eyes. A character is
     * posed once for them all, at the finest level of detail that any needs. */
    const trp_view *views;
    uint32_t view_count;

    /* The target's depth, with one sample a pixel, once your own scene is in it. Characters that it hides are not
     * posed. 0: none. Views with a framebuffer of their own do without it. */
    uint32_t depth_texture;

    /* Shifts the picture along gl_FragCoord's axes, for temporal anti-aliasing. Levels and motion ignore it. */
    float jitter_px[2];

    /* With TRP_DRAW_SURFACES: the previous frame's camera, or one for each view. Surfaces then have their motion since
     * the crowd's last draw that had this, so one draw in a frame should. NULL: no motion, and no cost. */
    const trp_camera *previous_cameras;

    /* With TRP_DRAW_SURFACES: another crowd that has just drawn surfaces with the same views, cameras and jitter. This
     * one's merge into its buffer by depth. NULL: the crowd empties and fills its own. */
    trp_crowd *surface_owner;
} trp_draw_desc;

/* Draws the characters as they are now into the bound framebuffer and viewport, or on Vulkan the target, testing and
 * writing its depth. On OpenGL alone it waits for the GPU, and only while several megabytes of changes are on their
 * way, and once to time the rasterisers. It allocates only when the crowd or the viewport has grown, or to build a
 * shader on first use. Errors: TRP_ERR_MEMORY, after which nothing is drawn and the crowd is still usable; _LIMIT if
 * scratch_bytes or max_block_bytes is too small for it, or there are too many lights; _GRAPHICS. */
TRP_API trp_status trp_crowd_draw(trp_crowd *crowd, const trp_draw_desc *desc, trp_error *err);

/* The surfaces of the crowd's last draw with TRP_DRAW_SURFACES, for the host's shaders to read through
 * trp_surfaces.glsl; 0 if it has none. Ask again after any draw of the crowd. docs/deferred.md has an example. */
TRP_API uint32_t trp_crowd_surface_buffer(const trp_crowd *crowd);

/* About the last draw. Set struct_size before asking. */
typedef struct trp_crowd_stats {
    uint32_t struct_size;
    uint32_t visible;  /* characters that passed culling, all of which were posed but for `skipped` */
    uint32_t hardware; /* those of them that went to the hardware rasteriser, once for each view */
    uint32_t draw_calls;
    uint32_t dispatches;
    uint32_t level_count;
    uint32_t visible_at_level[TRP_CROWD_LEVELS];
    uint64_t triangles;      /* of the visible characters' levels, hidden meshes included */
    uint64_t uploaded_bytes; /* for characters that changed */
    /* GPU time, if the draw was TRP_DRAW_TIMED. */
    float upload_ms, cull_ms, pose_ms, hardware_ms, raster_ms, shade_ms, merge_ms;
    uint32_t reserved;
    uint32_t skipped;       /* visible characters that were not posed, since they could not have changed the picture */
    float compute_below_px; /* as it was used, in the first view */
} trp_crowd_stats;

/* Waits for the GPU to finish that draw. trp_crowd_cull counts as one. */
TRP_API trp_status trp_crowd_get_stats(trp_crowd *crowd, trp_crowd_stats *stats, trp_error *err);

/* Where trp_crowd_cull left its result. Set struct_size before asking. */
typedef struct trp_visible_lists {
    uint32_t struct_size;
    uint32_t buffer; /* the crowd's own, valid until it is next used; 0, with no levels, if it is empty */
    uint32_t level_count;
    uint32_t count_offset[TRP_CROWD_LEVELS]; /* in bytes, of a level's uint32_t number of characters */
    uint32_t list_offset[TRP_CROWD_LEVELS];  /* of their uint32_t numbers, in no particular order */
} trp_visible_lists;

/* Culls and chooses levels as a draw would, and draws nothing: for a host that draws the characters its own way.
 * Errors: as for drawing, and TRP_ERR_LIMIT if the driver cannot show a shader all the characters at once. */
TRP_API trp_status trp_crowd_cull(trp_crowd *crowd, const trp_draw_desc *desc, trp_visible_lists *lists,
                                  trp_error *err);

/* These run the crowd's shaders on one character and wait for the result, in model space: for tools and tests.
 * model gets a matrix for every joint. positions and normals, either of which may be NULL, get a whole mesh. */
TRP_API trp_status trp_crowd_read_joints(trp_crowd *crowd, uint32_t character, trp_mat34 *model, trp_error *err);
TRP_API trp_status trp_crowd_read_vertices(trp_crowd *crowd, uint32_t character, uint32_t mesh, trp_vec3 *positions,
                                           trp_vec3 *normals, trp_error *err);

#endif
