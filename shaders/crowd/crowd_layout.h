/* What the crowd's C code and its shaders share. Both compile this file, so there is one definition of each.
 *
 * Buffers are addressed in words of 4 bytes or in cells of 16. Structs keep to std140 with no padding. */
#ifndef TRP_CROWD_LAYOUT_H
#define TRP_CROWD_LAYOUT_H

#ifndef __STDC__
#define TRP_UINT uint
#define TRP_VEC4 vec4
#define TRP_MAT4 mat4
#define TRP_STRUCT(name) struct name
#define TRP_MEMBER(name) name
#else
#include <stdint.h>
typedef float trp_std140_vec4[4];
typedef float trp_std140_mat4[16];
#define TRP_UINT uint32_t
#define TRP_VEC4 trp_std140_vec4
#define TRP_MAT4 trp_std140_mat4
#define TRP_STRUCT(name) struct trp_##name
#define TRP_MEMBER(name) struct trp_##name
#endif

#define BINDING_CLIPS 0 /* clip tables and animators' masks */
#define BINDING_MODEL 1
#define BINDING_RECORDS 2
#define BINDING_PLACEMENTS 3
#define BINDING_APPEARANCES 4
#define BINDING_WORK 5
#define BINDING_PALETTES 6
#define BINDING_PIXELS 7
#define BINDING_EXTRAS 7  /* while characters are culled and posed */
#define BINDING_ANCHORS 4 /* these three are the move pass's */
#define BINDING_COURSES 5
#define BINDING_MOTION 6
#define BINDING_RIDERS 4   /* the extras of a crowd whose riders are being seated */
#define BINDING_SOURCE 6   /* of an upload or a copy */
#define BINDING_RESULT 7   /* of an upload, a copy or a read-back */
#define BINDING_SURFACES 2 /* these three while surfaces are left */
#define BINDING_WINNERS 3
#define BINDING_VALUES 4
#define BINDING_SIFTED_PIXELS 6 /* the sift pass needs the extras too */
#define BINDING_KEPT 6          /* the placements, for the next frame */

/* Texture units, and bits in a material's flags. */
#define MAP_BASE_COLOR 0
#define MAP_NORMAL 1
#define MAP_SPECULAR 2
#define MAP_EMISSIVE 3
#define MAP_COUNT 4
#define UNIT_SHADOW 4
#define UNIT_GROUND 5
#define UNIT_HOST_DEPTH UNIT_GROUND /* for one pass */
#define MATERIAL_MAPS 15U
#define MATERIAL_DOUBLE_SIDED 16U
#define MATERIAL_MASKED 32U
#define MATERIAL_DITHERED 64U
#define MATERIAL_FLIPS 128U /* a clip may turn it inside out, so its back faces are found pixel by pixel */
#define MATERIAL_CUTOUT (MATERIAL_MASKED | MATERIAL_DITHERED | MATERIAL_FLIPS)
#define MATERIAL_COLORED_SPECULAR 256U
#define MATERIAL_COLORED_EMISSION 512U
#define MATERIAL_UNLIT 1024U

/* A material:
 *   cell  x           y              z        w
 *   0     base colour (xyzw)
 *   1     specular (xyz)                      gloss
 *   2     emissive (xyz)                      normal scale
 *   3     flags       alpha cut-off
 *   4-11  two rows of a UV transform for each map */
#define MATERIAL_CELLS 12U

/* A vertex. In a word of two halves, the low 16 bits are named first.
 *   cell  x               y               z               w
 *   0     position (xyz)                                  mesh, material
 *   1     four of: palette index, weight
 *   2     normal x, y     normal z, sign  tangent x, y    tangent z, the sign of its skin matrix at rest
 *   3     u               v               colour (RGBA8)  the cell of its extras, or 0
 * Its extras:
 *   0     further sets    dual-quaternion share, then the number of morphs
 *   1-    a cell like cell 1 for each further set, then two cells for each morph */
#define VERTEX_CELLS 4U

/* A walk is the list of steps that poses one level's joints, depth first. A step is a cell:
 *   x  bits 0-15: the joint; 16-23: its parent's stack index; 24-31: its own
 *   y  the cell of its first binding
 *   z  how many of those it has
 * A binding is the three rows of an inverse bind matrix; the centre of a box around the vertices that it moves, with
 * the palette index in w; and half of that box's size. */
#define INVERSE_BIND_CELLS 5U
#define NO_STACK_INDEX 0xFFU

/* One workgroup rasterises one cluster of triangles for several characters. A cluster is a cell:
 *   x  the cell of its vertices' planes     y  its vertex count
 *   z  its first triangle                   w  its triangle count
 * A triangle is a word: bits 0-23 are three vertex numbers, a byte each, and bit 24 is TRIANGLE_DOUBLE_SIDED. */
#define CLUSTER_VERTICES 128U
#define CLUSTER_TRIANGLES 256U
#define TRIANGLE_DOUBLE_SIDED 0x1000000U
#define RASTER_VERTICES 512U
#define RASTER_TRIANGLES 1024U
#define RASTER_ROUNDS 8U

/* A posed character:
 *   cell 0                xy: its tint in half floats; z: its number; w: bits 0-4 the flags below, 5- its level
 *   1-                    a bit for each hidden mesh
 *   appearance_cells-     its palette in world space, three cells a matrix
 *   posed_morphs-         its morph weights
 *   posed_scratch-        the stack of its walk, and then what the extras need; afterwards, where its level is tested,
 *                         a sphere, and half the size of a box that this is swept over, which together hold its pose
 * In a draw with motion a batch is followed by as many again, for poses in the previous frame. There the first word
 * of a character's own place says where its previous pose is. */
#define POSED_HIDES_MESHES 1U
#define POSED_COMPUTE 2U /* shifted left by the number of each view that rasterises it in compute */
#define POSED_LEVEL_SHIFT 5U

/* From src/play/movement/course_layout.h. */
#define COURSE_PAUSED 0x04U
#define COURSE_IN_PIECES 0x08U
#define COURSE_FINE 0x10U
#define COURSE_PIECES 64U

/* The features that a crowd has used, for which its shaders are built. */
#define EXTRAS_MODIFIERS 1U
#define EXTRAS_EASES 2U
#define EXTRAS_SHOWN_POSES 4U
#define EXTRAS_FEET 8U
#define EXTRAS_RIDES 16U
#define EXTRAS_CARRIES 32U
#define EXTRAS_WITH_LINKS (EXTRAS_EASES | EXTRAS_SHOWN_POSES | EXTRAS_RIDES)

/* The extras buffer starts with a cell for each joint, and extras_layout says where the rest is.
 *   a joint        its parent, its place in the chain, and its depth
 *   a morph        x: how far a weight of 1 can move a vertex, as a float
 *   a chain entry  a joint that modifiers read or turn; the slot of its parent's facings, and its own
 *   a rule         cell 0: its kind; its joint's place, or its morph; the first cell and the length of its path
 *                  cells 1 and 2: an aim's origin and max_angle; its forward and give_up_angle
 *                  feet have legs in place of a path, and in cell 1 max_step_m and the pelvis's depth
 *   a leg          the first cell of the path to its ankle, and the depths of its hip, knee and ankle
 *   a path entry   a place, from the root down; and the part that it takes of the turn that is left, as a float
 *   a link         for one character, each plus 1 or else 0: its block of cuts, the pose that it shows, and the
 *                  character that it rides; then in 16 bits each, that one's joint and its crowd among the carriers
 *   a seat         the three rows of that joint's matrix in the world, or EMPTY_SEAT
 *   rows           a rotation, a translation and a scale for each joint, and then a cell for each morph
 *   an ease        a cell with its block's owner, or TRP_NONE if it is over; and rows that are added to the pose
 * Values are trp_modifier_records, by modifier and then by character, and cuts are the animator's blocks. */
#define RULE_CELLS 3U
#define RULE_AIM 1U
#define RULE_ROTATION 2U
#define RULE_TRANSLATION 3U
#define RULE_MORPH 5U
#define RULE_FEET 6U
#define EMPTY_SEAT 0xFFFFFFFFU
#define NOT_IN_CHAIN 0xFFFFFFFFU
#define CUT_SAMPLE_STEP 352800U

#define VIEW_LIMIT 4U
#define LEVEL_LIMIT 12U
#define LIGHT_LIMIT 16U
#define LINE_THREADS 256U /* in a workgroup that takes a run of things, one each */
#define POSE_THREADS 256U
#define SHADE_WIDTH 16U
#define TILE_SIDE 32U /* in pixels: only tiles that the compute rasteriser touched are merged */
#define DEPTH_TILE_SIDE 8U
#define GROUP_LIMIT 65535U

/* The work buffer's words: totals for the whole draw, counts for the page of characters in hand, then each view's
 * plans. */
#define WORK_TOTALS 0U
#define WORK_HARDWARE_TOTAL LEVEL_LIMIT
#define WORK_SKIPPED_TOTAL 13U
#define WORK_COUNTS 16U
#define WORK_VIEW_LEVELS 28U /* for each view, one more than the coarsest level that it sees */
#define WORK_SIFTED_COUNTS 32U
#define WORK_PLANS 44U

/* A plan's words: four indirect dispatches, then arrays by level. The first two have an entry past the last level. */
#define PLAN_POSE 0U
#define PLAN_RASTER 3U
#define PLAN_LATER_SLICES 6U /* of the raster pass, which have work only if it is too long for one dispatch */
#define PLAN_SHADE 9U
#define PLAN_FIRST_POSED 12U
#define PLAN_FIRST_GROUP (PLAN_FIRST_POSED + LEVEL_LIMIT + 1U)
#define PLAN_FIRST_VISIBLE (PLAN_FIRST_GROUP + LEVEL_LIMIT + 1U)
#define PLAN_WORDS (PLAN_FIRST_VISIBLE + LEVEL_LIMIT + 1U)
#define COMMAND_WORDS 5U /* of an indirect draw; a batch has one for each material and level */

#define FRAME_LINEAR_OUTPUT 1U
#define FRAME_LEVEL_COLORS 2U
#define FRAME_SKIPS 4U /* characters that cannot change the picture */
#define FRAME_HAS_CUTOUTS 8U
#define SURFACES_HAVE_VALUES 1U
#define SURFACES_ARE_SHARED 2U   /* with another crowd, whose own may be nearer */
#define SURFACES_FIND_WINNERS 4U /* and only they are posed as they were */
#define VIEW_REVERSED_DEPTH 1U
#define VIEW_MIRRORED 2U

TRP_STRUCT(level_layout)
{
    TRP_UINT walk;
    TRP_UINT step_count;
    TRP_UINT morph_count;
    float error_m;
    TRP_UINT clusters;
    TRP_UINT cluster_count;
    TRP_UINT characters_per_group;
    TRP_UINT ranges; /* a cell for each material: its index count and first index */
};

/* Where things are in the model buffer, which starts with the indices, and in a posed character. */
TRP_STRUCT(model_layout)
{
    TRP_UINT triangles; /* a word */
    TRP_UINT vertices;
    TRP_UINT materials;
    TRP_UINT material_count;
    TRP_UINT level_count;
    TRP_UINT triangle_bits;    /* of a pixel's word; the rest hold the posed index */
    TRP_UINT appearance_cells; /* a character's tint and hidden meshes, and so where its palette starts */
    TRP_UINT posed_morphs;
    TRP_UINT posed_cells;
    TRP_UINT posed_scratch;
    TRP_UINT stack_size;
    TRP_UINT scratch_cells;
    TRP_UINT interleave_bits; /* 2 to this many characters share each run of cells */
    TRP_UINT moving_joints;   /* a cell for each joint, whose x is 1 if a clip takes it from rest */
    float bulge;              /* how much further than their joints' reach vertices can go */
    float level_radius_m;
    TRP_MEMBER(level_layout) levels[LEVEL_LIMIT];
};

TRP_STRUCT(light_layout)
{
    TRP_VEC4 color;    /* w: 1 / range squared */
    TRP_VEC4 position; /* w: 1; or the direction towards the light, and 0 */
    TRP_VEC4 cone;     /* the dot product with (direction of travel, 1) runs from 0 at a spot's edge to 1 inside */
};

TRP_STRUCT(view_layout)
{
    TRP_MAT4 world_to_clip;
    TRP_VEC4 reversed_depth_row;
    TRP_VEC4 planes[6]; /* facing in; the near plane is first */
    TRP_VEC4 eye;

    TRP_UINT viewport_x;
    TRP_UINT viewport_y;
    TRP_UINT width;
    TRP_UINT height;

    float pixels_per_metre; /* where w is 1 */
    float compute_below_px;
    TRP_UINT flags;
    TRP_UINT number;

    TRP_UINT plans; /* words of the work buffer */
    TRP_UINT commands;
    TRP_UINT hardware_list;
    TRP_UINT tile_columns;

    TRP_UINT colors;  /* the first entry of the pixels' green and blue; 0 unless colours are floats */
    float depth_near; /* of the target's depth range */
    float depth_span;
    TRP_UINT depth_tiles; /* a word of the work buffer; 0 unless the host has named its depth */
};

TRP_STRUCT(cascade_layout)
{
    TRP_MAT4 world_to_shadow; /* to a place from 0 to 1 within its rectangle, and a depth */
    TRP_VEC4 rectangle;       /* in texels; its size is 0 for the whole map */
    TRP_VEC4 height_m;        /* x: of the rectangle, where its w is 1 */
};

/* Cells of the extras buffer, and sizes in cells. */
TRP_STRUCT(extras_layout)
{
    TRP_UINT morphs;
    TRP_UINT chain;
    TRP_UINT chain_count;
    TRP_UINT scratch_chain; /* where the chain is posed, from the start of a character's scratch */
    TRP_UINT rules;
    TRP_UINT rule_count;
    TRP_UINT values;
    TRP_UINT value_stride;
    TRP_UINT links;
    TRP_UINT cuts;
    TRP_UINT cut_cells;
    TRP_UINT eases;
    TRP_UINT poses;
    TRP_UINT row_cells;
    TRP_UINT seats;
    TRP_UINT row_count; /* joints and morphs */
};

TRP_STRUCT(surface_view_layout)
{
    TRP_MAT4 world_to_pixel;
    TRP_MAT4 previous_world_to_pixel;
    TRP_UINT first_cell; /* of its planes */
    TRP_UINT first_tile_cell;
    TRP_UINT reserved_a;
    TRP_UINT reserved_b;
};

TRP_STRUCT(surface_layout)
{
    TRP_UINT flags;
    TRP_UINT previous_count; /* of characters; 0 if there is no previous frame, or no motion is wanted */
    TRP_UINT previous_poses; /* the first cell after the batch */
    TRP_UINT serial;         /* of the previous frame */
    TRP_MEMBER(surface_view_layout) views[VIEW_LIMIT];
};

TRP_STRUCT(frame_layout)
{
    TRP_MEMBER(view_layout) view; /* the one being drawn */
    TRP_VEC4 bounds;              /* a sphere in model space that holds every pose */
    TRP_VEC4 ground; /* x and z of the height map's first height, and its cells to a metre; 0 if there is none */

    TRP_UINT now_low;
    TRP_UINT now_high;
    TRP_UINT masks; /* a word of the clips buffer */
    TRP_UINT mask_stride;

    TRP_UINT clip_table; /* a cell of the same */
    TRP_UINT view_count;
    float max_error_px;
    TRP_UINT flags;

    TRP_UINT placement_start; /* in cells */
    TRP_UINT placement_stride;
    TRP_UINT page_size; /* in characters */
    TRP_UINT batch_size;

    TRP_UINT visible_lists; /* words of the work buffer */
    TRP_UINT cutout_list;
    TRP_UINT steps_per_run;  /* where a walk takes several dispatches */
    TRP_UINT scratch_extent; /* and where its box waits between them, from the start of a character's scratch */

    TRP_UINT light_count;
    TRP_UINT shadow_light;
    TRP_UINT cascade_count;
    TRP_UINT sifted_lists; /* a word of the work buffer; 0 if there is no sift pass */

    TRP_UINT rider_count; /* of a crowd whose riders are being seated, */
    TRP_UINT rider_links; /* and cells of its extras */
    TRP_UINT rider_seats;
    TRP_UINT reserved_b;

    TRP_UINT busy_groups;  /* raster workgroups that are enough to fill the GPU */
    TRP_UINT slice_count;  /* dispatches that the raster pass has for each batch, */
    TRP_UINT slice_rounds; /* and the rounds that one of them may make in all */
    TRP_UINT reserved_c;

    TRP_MEMBER(view_layout) views[VIEW_LIMIT];
    TRP_MEMBER(cascade_layout) cascades[VIEW_LIMIT];
    TRP_MEMBER(extras_layout) extras;
    TRP_VEC4 ambient_sky;
    TRP_VEC4 ambient_ground;
    TRP_MEMBER(light_layout) lights[LIGHT_LIMIT];
    TRP_MEMBER(model_layout) model;
    TRP_MEMBER(surface_layout) surfaces;
};

#endif
