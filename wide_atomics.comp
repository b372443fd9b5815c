#version 450 core
#define TRP_LAYERS 2u
#define TRP_SLOTS 3u
#define VERTEX_EXTRAS 0u
#define CLIP_MAPS 0u
#define EXTRAS 0u
#define RUNS 0u
#define DEPTH_ONLY 0u
#define CUTOUT 0u
#define SPARSE 0u
#define DRAWN_POSE_THREADS 256u
#define PLAIN 0u

#line 1 33
// The rasteriser with 64-bit atomics.
#extension GL_ARB_gpu_shader_int64 : require
#ifdef VULKAN
#extension GL_EXT_shader_atomic_int64 : require
#else
#extension GL_NV_shader_atomic_int64 : require
#endif

#define WIDE_ATOMICS 1

#line 1 32
// Skins and rasterises one cluster for several characters, leaving in each pixel the nearest triangle's reversed depth
// (1 is near, 0 is far) and name. With 64-bit atomics that is one step. Without, one run (job.y = 0) settles the depth
// and a second the name.
// job.x is the batch, and job.z the slice of it.
// SPARSE is for batches of which much is not drawn: hidden meshes, or those of other views. It
// looks before it skins, and that wait costs a tenth where everything is drawn. So does a workgroup with several rounds,
// which leaves out characters whose poses cover no pixel that they could win.

#line 1 17
// Morphs and skins a vertex for a posed character. `posed` is the first cell of the posed character.

#line 1 8
// The model buffer: what all of a crowd's characters share.
#ifndef CROWD_MODEL_GLSL
#define CROWD_MODEL_GLSL


#line 1 4
// The uniforms of every crowd shader, and what several of them work out.
#ifndef CROWD_COMMON_GLSL
#define CROWD_COMMON_GLSL


#line 1 7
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
#define BINDING_SOURCE 6   /* of an upload */
#define BINDING_RESULT 7   /* of an upload or a read-back */
#define BINDING_SURFACES 2 /* these three while surfaces are left */
#define BINDING_WINNERS 3
#define BINDING_VALUES 4
#define BINDING_SIFTED_PIXELS 6 /* the sift pass needs the extras too */
#define BINDING_KEPT_LIST 5
#define BINDING_KEPT 6 /* what the next frame needs of this one */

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
    TRP_UINT reserved_a;
    TRP_UINT reserved_b;
    TRP_UINT reserved_c;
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

#line 6 4

#line 1 58
// All that differs between graphics APIs. Each file that is compiled on its own is one module of SPIR-V, so a variant
// with other inputs or outputs is a small file that includes the main one.
#ifndef GPU_API_GLSL
#define GPU_API_GLSL


#line 1 59
/* The numbers that a program is built for. Both C and GLSL compile this file. OpenGL has them as macros and Vulkan as
 * specialisation constants, so a shader tests them with `if`, and never with `#if`. */
#ifndef TRP_GPU_CONSTANTS_H
#define TRP_GPU_CONSTANTS_H

#define SHADER_CONSTANTS(X)  \
    X(0, TRP_LAYERS)         \
    X(1, TRP_SLOTS)          \
    X(2, VERTEX_EXTRAS)      \
    X(3, CLIP_MAPS)          \
    X(4, EXTRAS)             \
    X(5, RUNS)               \
    X(6, DEPTH_ONLY)         \
    X(7, CUTOUT)             \
    X(8, SPARSE)             \
    X(9, DRAWN_POSE_THREADS) \
    X(10, PLAIN)

/* Where Vulkan's one descriptor set has what is not a storage block. */
#define FIRST_UNIFORM_BINDING 8
#define FIRST_TEXTURE_BINDING 9
#define FIRST_SAMPLER_BINDING 15

#endif

#line 7 58

// `job` is what one dispatch or draw is for. Each shader says what the components mean to it.
#ifdef VULKAN
#define DECLARE_CONSTANT(number, name) layout(constant_id = number) const uint name = 1u;
SHADER_CONSTANTS(DECLARE_CONSTANT)

// WebGPU's shaders are translated from SPIR-V too. It has no push constants, and no buffers that cannot be read.
#ifdef WEBGPU
#define writeonly
#define TRP_NO_EXTENDED_MULTIPLY
layout(set = 1, binding = 0) uniform job_block
#else
layout(push_constant) uniform job_block
#endif
{
    uvec4 job;
};

#define UNIFORM_BINDING FIRST_UNIFORM_BINDING
#define TOP_ROW_FIRST true
#define VERTEX_INDEX gl_VertexIndex
#define INSTANCE_INDEX gl_InstanceIndex
#define DRAWN_POSE_GROUP_SIZE local_size_x_id = 9
#define SHADE_HEIGHT 8u
#define SHADE_STRIPES 8u
#define DECLARE_IMAGE(unit, name) layout(binding = FIRST_TEXTURE_BINDING + unit) uniform texture2D name##_image
#define DECLARE_MAP(unit, name) DECLARE_IMAGE(unit, name); layout(binding = FIRST_SAMPLER_BINDING + unit) uniform sampler name##_sampler
#define DECLARE_SHADOW_MAP(unit, name) DECLARE_IMAGE(unit, name); layout(binding = FIRST_SAMPLER_BINDING + unit) uniform samplerShadow name##_sampler
#define MAP(name) sampler2D(name##_image, name##_sampler)
#define SHADOW_MAP(name) sampler2DShadow(name##_image, name##_sampler)
#else
uniform uvec4 job;

#define UNIFORM_BINDING 0
#define TOP_ROW_FIRST false
#define VERTEX_INDEX gl_VertexID
#define INSTANCE_INDEX gl_InstanceID
#define DRAWN_POSE_GROUP_SIZE local_size_x = DRAWN_POSE_THREADS
#define SHADE_HEIGHT 32u // in a smaller workgroup NVIDIA's compiler spends so many registers that few threads run
#define SHADE_STRIPES 4u
#define DECLARE_MAP(unit, name) layout(binding = unit) uniform sampler2D name
#define DECLARE_SHADOW_MAP(unit, name) layout(binding = unit) uniform sampler2DShadow name
#define MAP(name) name
#define SHADOW_MAP(name) name
#endif

#endif

#line 7 4

#line 1 64
// Quaternions (xyzw), transforms and 3x4 matrices. In a product, the right-hand side acts first.
#ifndef TRP_MATH_GLSL
#define TRP_MATH_GLSL

// Marks a global of which each thread has its own copy.
#ifndef TRP_PER_THREAD
#define TRP_PER_THREAD
#endif

// Scales, then rotates, then translates.
struct trp_transform {
    vec4 rotation;
    vec3 translation;
    vec3 scale;
};

// Three rows, each with the translation in w.
struct trp_mat34 {
    vec4 x;
    vec4 y;
    vec4 z;
};

#define TRP_QUAT_IDENTITY vec4(0.0, 0.0, 0.0, 1.0)

vec4 trp_quat_conjugate(vec4 q)
{
    return vec4(-q.xyz, q.w);
}

vec4 trp_quat_mul(vec4 a, vec4 b)
{
    return vec4(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}

// sin(x) / x from x squared, for x up to a quarter turn.
float trp_sinc(float x2)
{
    return 1.0 + x2 * (-0.16666657 + x2 * (0.0083330251 + x2 * (-0.00019807419 + x2 * 2.6019031e-6)));
}

// The short way round, by polynomials: a GPU's own acos is neither fast nor accurate near 1.
vec4 trp_quat_slerp(vec4 a, vec4 b, float t)
{
    float cosine = dot(a, b);
    float x = 1.0 - abs(cosine);
    // The series of acos(1 - x) squared, with its last term enlarged so that it is exact at x = 1 too.
    float arc2 = x * (2.0 + x * (0.33333333 + x * (0.08888889 + x * (0.02857143 + x * (0.01015873 + x * 0.00644872)))));
    float s = 1.0 - t;
    float from_a = s * trp_sinc(s * s * arc2);
    float from_b = t * trp_sinc(t * t * arc2);
    return normalize(a * from_a + b * (cosine < 0.0 ? -from_b : from_b));
}

trp_transform trp_transform_mix(trp_transform a, trp_transform b, float t)
{
    trp_transform mixed;
    mixed.rotation = trp_quat_slerp(a.rotation, b.rotation, t);
    mixed.translation = mix(a.translation, b.translation, t);
    mixed.scale = mix(a.scale, b.scale, t);
    return mixed;
}

// A vector with no direction gives zero.
vec3 trp_direction(vec3 v)
{
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

trp_mat34 trp_mat34_from_rows(vec4 x, vec4 y, vec4 z)
{
    trp_mat34 m;
    m.x = x;
    m.y = y;
    m.z = z;
    return m;
}

trp_mat34 trp_mat34_identity()
{
    return trp_mat34_from_rows(vec4(1.0, 0.0, 0.0, 0.0), vec4(0.0, 1.0, 0.0, 0.0), vec4(0.0, 0.0, 1.0, 0.0));
}

trp_mat34 trp_mat34_from_transform(trp_transform t)
{
    vec4 q = t.rotation;
    vec3 twice = q.xyz + q.xyz;
    vec3 squares = twice * q.xyz;
    vec3 pairs = twice.yzx * q.zxy;
    vec3 turns = twice * q.w;
    vec3 x = vec3(1.0 - squares.y - squares.z, pairs.z - turns.z, pairs.y + turns.y);
    vec3 y = vec3(pairs.z + turns.z, 1.0 - squares.x - squares.z, pairs.x - turns.x);
    vec3 z = vec3(pairs.y - turns.y, pairs.x + turns.x, 1.0 - squares.x - squares.y);
    return trp_mat34_from_rows(vec4(x * t.scale, t.translation.x), vec4(y * t.scale, t.translation.y),
                               vec4(z * t.scale, t.translation.z));
}

vec4 trp_row_times_mat34(vec4 row, trp_mat34 m)
{
    vec4 product = row.x * m.x + row.y * m.y + row.z * m.z;
    return vec4(product.xyz, product.w + row.w);
}

trp_mat34 trp_mat34_mul(trp_mat34 a, trp_mat34 b)
{
    return trp_mat34_from_rows(trp_row_times_mat34(a.x, b), trp_row_times_mat34(a.y, b), trp_row_times_mat34(a.z, b));
}

trp_mat34 trp_mat34_scaled(trp_mat34 m, float factor)
{
    return trp_mat34_from_rows(m.x * factor, m.y * factor, m.z * factor);
}

trp_mat34 trp_mat34_add_scaled(trp_mat34 sum, trp_mat34 m, float factor)
{
    return trp_mat34_from_rows(sum.x + m.x * factor, sum.y + m.y * factor, sum.z + m.z * factor);
}

vec3 trp_mat34_origin(trp_mat34 m)
{
    return vec3(m.x.w, m.y.w, m.z.w);
}

vec3 trp_mat34_direction(trp_mat34 m, vec3 v)
{
    return vec3(dot(m.x.xyz, v), dot(m.y.xyz, v), dot(m.z.xyz, v));
}

vec3 trp_mat34_point(trp_mat34 m, vec3 p)
{
    return trp_mat34_direction(m, p) + trp_mat34_origin(m);
}

// -1 for a matrix that mirrors, and otherwise 1.
float trp_mat34_handedness(trp_mat34 m)
{
    return dot(m.x.xyz, cross(m.y.xyz, m.z.xyz)) < 0.0 ? -1.0 : 1.0;
}

// By the cofactors, which keep a normal at right angles to a stretched surface. The result has unit length.
vec3 trp_mat34_normal(trp_mat34 m, vec3 n)
{
    vec3 turned =
        vec3(dot(cross(m.y.xyz, m.z.xyz), n), dot(cross(m.z.xyz, m.x.xyz), n), dot(cross(m.x.xyz, m.y.xyz), n));
    return trp_direction(turned) * trp_mat34_handedness(m);
}

#endif

#line 8 4

layout(std140, binding = UNIFORM_BINDING) uniform frame_block
{
    frame_layout frame;
};

// Neighbouring characters' cells are interleaved, so that threads in step write whole cache lines, and a far level's
// few cells lie on few pages. A cell's number keeps the character's place among its neighbours in the top bits, which
// lets offsets be added to it.
#define POSED(cell) palettes[interleaved(cell)]

uint interleaved(uint cell)
{
    return cell << frame.model.interleave_bits | cell >> ((32u - frame.model.interleave_bits) & 31u);
}

uint posed_cell(uint posed_index)
{
    uint run = posed_index >> frame.model.interleave_bits;
    return posed_index << 1u << (31u - frame.model.interleave_bits) | run * frame.model.posed_cells;
}

uint plan_of(uint batch)
{
    return frame.view.plans + batch * PLAN_WORDS;
}

// How many times a raster workgroup fills up with characters, given how many a batch has of its level. With more than
// one round, it first tests them all, and spends its rounds on those that may show.
uint raster_rounds(uint level, uint count)
{
    uint per_round = frame.model.levels[level].characters_per_group;
    uint rounds = count / per_round * frame.model.levels[level].cluster_count / frame.busy_groups;
    return (frame.flags & FRAME_SKIPS) != 0u ? max(min(rounds, min(RASTER_ROUNDS, LINE_THREADS / per_round)), 1u) : 1u;
}

uint command_of(uint commands, uint batch, uint material, uint level)
{
    return commands +
           ((batch * frame.model.material_count + material) * frame.model.level_count + level) * COMMAND_WORDS;
}

// The compute rasteriser's buffer has two words for each pixel, and after those for each tile. Shading puts a
// colour in place of the triangle's name: RGBA8, or red as a float, with green and blue in two more words after these.
uint tile_entry(uvec2 tile)
{
    return frame.view.width * frame.view.height + tile.y * frame.view.tile_columns + tile.x;
}

// Set in a pixel's reversed depth while its other word still names a triangle. Shading replaces that with a colour.
#define PIXEL_UNSHADED 1u

// Given a triangle's area on screen, which is positive if its corners run anticlockwise.
bool faces_the_eye(float area)
{
    return (area >= 0.0) == ((frame.view.flags & VIEW_MIRRORED) == 0u);
}

// Gives x and y, snapped as the hardware does, with pixel centres at whole numbers; the reversed depth; and 1 / w.
vec4 project(vec3 world)
{
    vec4 position = vec4(world, 1.0);
    vec4 clip = frame.view.world_to_clip * position;
    float inverse_w = 1.0 / clip.w;
    vec2 half_size = 0.5 * vec2(frame.view.width, frame.view.height);
    vec2 screen = roundEven((clip.xy * inverse_w * half_size + half_size) * 256.0) * (1.0 / 256.0) - 0.5;
    return vec4(screen, dot(frame.view.reversed_depth_row, position) * inverse_w, inverse_w);
}

#endif

#line 6 8

layout(std430, binding = BINDING_MODEL) readonly buffer model_block
{
    uvec4 model_cells[];
};

#ifdef WEBGPU // which allows one block on a binding
uint model_word(uint word)
{
    return model_cells[word >> 2u][word & 3u];
}
#else
layout(std430, binding = BINDING_MODEL) readonly buffer model_word_block
{
    uint model_words[];
};

uint model_word(uint word)
{
    return model_words[word];
}
#endif

vec4 model_floats(uint cell)
{
    return uintBitsToFloat(model_cells[cell]);
}

uint material_cell(uint material)
{
    return frame.model.materials + material * MATERIAL_CELLS;
}

uint material_flags(uint material)
{
    return model_cells[material_cell(material) + 3u].x;
}

#endif

#line 3 17

layout(std430, binding = BINDING_PALETTES) readonly restrict buffer palette_block
{
    uvec4 palettes[];
};

#define TRP_PALETTE(cell) uintBitsToFloat(POSED(cell))

#line 1 67
// Skinning. Define TRP_PALETTE(cell) first, to read one vec4 of a buffer of palettes. A matrix takes three cells, and
// `first_cell` is where a character's first matrix starts. Weights come heaviest first.
#ifndef TRP_SKIN_GLSL
#define TRP_SKIN_GLSL


#line 1 64
// Quaternions (xyzw), transforms and 3x4 matrices. In a product, the right-hand side acts first.
#ifndef TRP_MATH_GLSL
#define TRP_MATH_GLSL

// Marks a global of which each thread has its own copy.
#ifndef TRP_PER_THREAD
#define TRP_PER_THREAD
#endif

// Scales, then rotates, then translates.
struct trp_transform {
    vec4 rotation;
    vec3 translation;
    vec3 scale;
};

// Three rows, each with the translation in w.
struct trp_mat34 {
    vec4 x;
    vec4 y;
    vec4 z;
};

#define TRP_QUAT_IDENTITY vec4(0.0, 0.0, 0.0, 1.0)

vec4 trp_quat_conjugate(vec4 q)
{
    return vec4(-q.xyz, q.w);
}

vec4 trp_quat_mul(vec4 a, vec4 b)
{
    return vec4(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}

// sin(x) / x from x squared, for x up to a quarter turn.
float trp_sinc(float x2)
{
    return 1.0 + x2 * (-0.16666657 + x2 * (0.0083330251 + x2 * (-0.00019807419 + x2 * 2.6019031e-6)));
}

// The short way round, by polynomials: a GPU's own acos is neither fast nor accurate near 1.
vec4 trp_quat_slerp(vec4 a, vec4 b, float t)
{
    float cosine = dot(a, b);
    float x = 1.0 - abs(cosine);
    // The series of acos(1 - x) squared, with its last term enlarged so that it is exact at x = 1 too.
    float arc2 = x * (2.0 + x * (0.33333333 + x * (0.08888889 + x * (0.02857143 + x * (0.01015873 + x * 0.00644872)))));
    float s = 1.0 - t;
    float from_a = s * trp_sinc(s * s * arc2);
    float from_b = t * trp_sinc(t * t * arc2);
    return normalize(a * from_a + b * (cosine < 0.0 ? -from_b : from_b));
}

trp_transform trp_transform_mix(trp_transform a, trp_transform b, float t)
{
    trp_transform mixed;
    mixed.rotation = trp_quat_slerp(a.rotation, b.rotation, t);
    mixed.translation = mix(a.translation, b.translation, t);
    mixed.scale = mix(a.scale, b.scale, t);
    return mixed;
}

// A vector with no direction gives zero.
vec3 trp_direction(vec3 v)
{
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

trp_mat34 trp_mat34_from_rows(vec4 x, vec4 y, vec4 z)
{
    trp_mat34 m;
    m.x = x;
    m.y = y;
    m.z = z;
    return m;
}

trp_mat34 trp_mat34_identity()
{
    return trp_mat34_from_rows(vec4(1.0, 0.0, 0.0, 0.0), vec4(0.0, 1.0, 0.0, 0.0), vec4(0.0, 0.0, 1.0, 0.0));
}

trp_mat34 trp_mat34_from_transform(trp_transform t)
{
    vec4 q = t.rotation;
    vec3 twice = q.xyz + q.xyz;
    vec3 squares = twice * q.xyz;
    vec3 pairs = twice.yzx * q.zxy;
    vec3 turns = twice * q.w;
    vec3 x = vec3(1.0 - squares.y - squares.z, pairs.z - turns.z, pairs.y + turns.y);
    vec3 y = vec3(pairs.z + turns.z, 1.0 - squares.x - squares.z, pairs.x - turns.x);
    vec3 z = vec3(pairs.y - turns.y, pairs.x + turns.x, 1.0 - squares.x - squares.y);
    return trp_mat34_from_rows(vec4(x * t.scale, t.translation.x), vec4(y * t.scale, t.translation.y),
                               vec4(z * t.scale, t.translation.z));
}

vec4 trp_row_times_mat34(vec4 row, trp_mat34 m)
{
    vec4 product = row.x * m.x + row.y * m.y + row.z * m.z;
    return vec4(product.xyz, product.w + row.w);
}

trp_mat34 trp_mat34_mul(trp_mat34 a, trp_mat34 b)
{
    return trp_mat34_from_rows(trp_row_times_mat34(a.x, b), trp_row_times_mat34(a.y, b), trp_row_times_mat34(a.z, b));
}

trp_mat34 trp_mat34_scaled(trp_mat34 m, float factor)
{
    return trp_mat34_from_rows(m.x * factor, m.y * factor, m.z * factor);
}

trp_mat34 trp_mat34_add_scaled(trp_mat34 sum, trp_mat34 m, float factor)
{
    return trp_mat34_from_rows(sum.x + m.x * factor, sum.y + m.y * factor, sum.z + m.z * factor);
}

vec3 trp_mat34_origin(trp_mat34 m)
{
    return vec3(m.x.w, m.y.w, m.z.w);
}

vec3 trp_mat34_direction(trp_mat34 m, vec3 v)
{
    return vec3(dot(m.x.xyz, v), dot(m.y.xyz, v), dot(m.z.xyz, v));
}

vec3 trp_mat34_point(trp_mat34 m, vec3 p)
{
    return trp_mat34_direction(m, p) + trp_mat34_origin(m);
}

// -1 for a matrix that mirrors, and otherwise 1.
float trp_mat34_handedness(trp_mat34 m)
{
    return dot(m.x.xyz, cross(m.y.xyz, m.z.xyz)) < 0.0 ? -1.0 : 1.0;
}

// By the cofactors, which keep a normal at right angles to a stretched surface. The result has unit length.
vec3 trp_mat34_normal(trp_mat34 m, vec3 n)
{
    vec3 turned =
        vec3(dot(cross(m.y.xyz, m.z.xyz), n), dot(cross(m.z.xyz, m.x.xyz), n), dot(cross(m.x.xyz, m.y.xyz), n));
    return trp_direction(turned) * trp_mat34_handedness(m);
}

#endif

#line 7 67

trp_mat34 trp_palette_matrix(uint first_cell, uint index)
{
    uint cell = first_cell + 3u * index;
    return trp_mat34_from_rows(TRP_PALETTE(cell), TRP_PALETTE(cell + 1u), TRP_PALETTE(cell + 2u));
}

// For more than four weights, add the results for each four.
trp_mat34 trp_skin_matrix(uint first_cell, uvec4 indices, vec4 weights)
{
    trp_mat34 sum = trp_mat34_scaled(trp_palette_matrix(first_cell, indices.x), weights.x);
    if (weights.y > 0.0)
        sum = trp_mat34_add_scaled(sum, trp_palette_matrix(first_cell, indices.y), weights.y);
    if (weights.z > 0.0)
        sum = trp_mat34_add_scaled(sum, trp_palette_matrix(first_cell, indices.z), weights.z);
    if (weights.w > 0.0)
        sum = trp_mat34_add_scaled(sum, trp_palette_matrix(first_cell, indices.w), weights.w);
    return sum;
}

// The rotation that takes X, Y and Z to three orthonormal, right-handed axes.
vec4 trp_quat_from_axes(vec3 x, vec3 y, vec3 z)
{
    if (x.x + y.y + z.z > 0.0)
        return normalize(vec4(y.z - z.y, z.x - x.z, x.y - y.x, 1.0 + x.x + y.y + z.z));
    if (x.x > y.y && x.x > z.z)
        return normalize(vec4(1.0 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y));
    if (y.y > z.z)
        return normalize(vec4(x.y + y.x, 1.0 - x.x + y.y - z.z, y.z + z.y, z.x - x.z));
    return normalize(vec4(z.x + x.z, y.z + z.y, 1.0 - x.x - y.y + z.z, x.y - y.x));
}

// Makes a frame orthonormal, keeping its first axis.
void trp_square_axes(vec3 first, inout vec3 second, inout vec3 third)
{
    vec3 normal = trp_direction(cross(first, second));
    if (dot(normal, normal) > 0.5)
        third = normal;
    else if (dot(third, third) < 0.5)
        third = trp_direction(abs(first.x) > abs(first.z) ? vec3(-first.y, first.x, 0.0)
                                                          : vec3(0.0, -first.z, first.y));
    second = cross(third, first);
}

// Exact for a matrix that does not shear. A mirror becomes a negative X scale.
trp_transform trp_mat34_decompose(trp_mat34 m)
{
    vec3 x = vec3(m.x.x, m.y.x, m.z.x);
    vec3 y = vec3(m.x.y, m.y.y, m.z.y);
    vec3 z = vec3(m.x.z, m.y.z, m.z.z);
    vec3 size = vec3(length(x), length(y), length(z));
    float handedness = trp_mat34_handedness(m);
    x = trp_direction(x) * handedness;
    y = trp_direction(y);
    z = trp_direction(z);
    if (size.x >= size.y && size.x >= size.z)
        trp_square_axes(x, y, z);
    else if (size.y >= size.z)
        trp_square_axes(y, z, x);
    else
        trp_square_axes(z, x, y);

    trp_transform parts;
    parts.rotation = trp_quat_from_axes(x, y, z);
    parts.translation = trp_mat34_origin(m);
    parts.scale = vec3(size.x * handedness, size.y, size.z);
    return parts;
}

// A sum of dual quaternions. Scales are blended apart and applied first, since those hold only a rigid motion.
struct trp_dual_sum {
    vec4 heaviest;
    vec4 real;
    vec4 dual;
    vec3 scale;
};

trp_dual_sum trp_dual_begin()
{
    trp_dual_sum sum;
    sum.heaviest = vec4(0.0, 0.0, 0.0, 0.0);
    sum.real = sum.heaviest;
    sum.dual = sum.heaviest;
    sum.scale = sum.heaviest.xyz;
    return sum;
}

void trp_dual_add(inout trp_dual_sum sum, uint first_cell, uvec4 indices, vec4 weights)
{
    for (uint i = 0u; i < 4u; i++) {
        if (weights[i] > 0.0) {
            trp_transform parts = trp_mat34_decompose(trp_palette_matrix(first_cell, indices[i]));
            if (dot(sum.heaviest, sum.heaviest) == 0.0)
                sum.heaviest = parts.rotation;
            vec4 rotation = parts.rotation * (dot(parts.rotation, sum.heaviest) < 0.0 ? -weights[i] : weights[i]);
            sum.real += rotation;
            sum.dual += trp_quat_mul(vec4(parts.translation, 0.0), rotation);
            sum.scale += parts.scale * weights[i];
        }
    }
}

trp_mat34 trp_dual_matrix(trp_dual_sum sum)
{
    float norm = max(dot(sum.real, sum.real), 1e-20);
    trp_transform blended;
    blended.rotation = sum.real * inversesqrt(norm);
    blended.translation = trp_quat_mul(sum.dual, trp_quat_conjugate(sum.real)).xyz / norm;
    blended.scale = sum.scale;
    return trp_mat34_from_transform(blended);
}

#endif

#line 11 17

struct world_vertex {
    vec3 position;
    vec3 normal;
    vec4 tangent;
    vec2 uv;
    vec4 color;
    float winding; // negative where the pose has turned it inside out
};

bool is_hidden(uint posed, uint mesh)
{
    return ((POSED(posed + 1u + (mesh >> 7u))[(mesh >> 5u) & 3u] >> (mesh & 31u)) & 1u) != 0u;
}

uvec4 indices_of(uvec4 influences)
{
    return influences & 0xFFFFu;
}

vec4 weights_of(uvec4 influences)
{
    return vec4(influences >> 16u) * (1.0 / 65535.0);
}

void apply_morphs(uint posed, uint first, uint count, inout vec3 position, inout vec3 normal)
{
    for (uint cell = first; cell < first + 2u * count; cell += 2u) {
        uint morph = model_cells[cell].w;
        float weight = TRP_PALETTE(posed + frame.model.posed_morphs + (morph >> 2u))[morph & 3u];
        position += model_floats(cell).xyz * weight;
        normal += model_floats(cell + 1u).xyz * weight;
    }
}

trp_mat34 blend_dual_quaternions(uint palette, uvec4 influences, uint further, uint further_count)
{
    trp_dual_sum sum = trp_dual_begin();
    for (uint i = 0u; i <= further_count; i++) {
        uvec4 set = i == 0u ? influences : model_cells[further + i - 1u];
        trp_dual_add(sum, palette, indices_of(set), weights_of(set));
    }
    return trp_dual_matrix(sum);
}

// Morphs the position and the normal, and gives the matrix that takes them into the world.
trp_mat34 deform(uint posed, uvec4 influences, uint extras, inout vec3 position, inout vec3 normal)
{
    uint palette = posed + frame.model.appearance_cells;
    trp_mat34 matrix = trp_skin_matrix(palette, indices_of(influences), weights_of(influences));
    if (VERTEX_EXTRAS != 0u && extras != 0u) {
        uvec4 header = model_cells[extras];
        for (uint i = 1u; i <= header.x; i++) {
            uvec4 set = model_cells[extras + i];
            matrix = trp_mat34_add_scaled(matrix, trp_skin_matrix(palette, indices_of(set), weights_of(set)), 1.0);
        }
        float share = uintBitsToFloat(header.y);
        if (share > 0.0) {
            trp_mat34 rigid = blend_dual_quaternions(palette, influences, extras + 1u, header.x);
            matrix = trp_mat34_add_scaled(trp_mat34_scaled(matrix, 1.0 - share), rigid, share);
        }
        apply_morphs(posed, extras + 1u + header.x, header.z, position, normal);
    }
    return matrix;
}

uint vertex_cell(uint vertex)
{
    return frame.model.vertices + vertex * VERTEX_CELLS;
}

uint vertex_mesh(uint vertex)
{
    return model_cells[vertex_cell(vertex)].w & 0xFFFFu;
}

uint vertex_material(uint vertex)
{
    return model_cells[vertex_cell(vertex)].w >> 16u;
}

world_vertex skin_vertex(uint posed, uint vertex)
{
    uint cell = vertex_cell(vertex);
    uvec4 axes = model_cells[cell + 2u], paint = model_cells[cell + 3u];
    vec4 normal = vec4(unpackSnorm2x16(axes.x), unpackSnorm2x16(axes.y));
    vec3 tangent = vec3(unpackSnorm2x16(axes.z), unpackSnorm2x16(axes.w).x);
    vec3 position = model_floats(cell).xyz;
    trp_mat34 matrix = deform(posed, model_cells[cell + 1u], paint.w, position, normal.xyz);

    world_vertex result;
    result.position = trp_mat34_point(matrix, position);
    result.normal = trp_mat34_normal(matrix, normal.xyz);
    result.tangent = vec4(trp_direction(trp_mat34_direction(matrix, tangent)), normal.w * trp_mat34_handedness(matrix));
    result.uv = uintBitsToFloat(paint.xy);
    result.color = unpackUnorm4x8(paint.z);
    result.winding = unpackSnorm2x16(axes.w).y * trp_mat34_handedness(matrix);
    return result;
}

#line 9 32

#define TEAM 32u          // threads that share a large triangle
#define SMALL_PIXELS 64.0 // in the box of a triangle that one thread takes alone

layout(local_size_x = LINE_THREADS) in;

layout(std430, binding = BINDING_WORK) readonly restrict buffer work_block
{
    uint work[];
};

layout(std430, binding = BINDING_PIXELS) restrict buffer pixel_block
{
#ifdef WIDE_ATOMICS
    uint64_t pixels[];
#else
    uint pixel_words[];
#endif
};

#ifdef WIDE_ATOMICS
#define HELD_DEPTH(pixel) unpackUint2x32(pixels[pixel]).y
#else
#define HELD_DEPTH(pixel) pixel_words[2u * (pixel) + 1u]
#endif

#line 1 47
// The pixels that a character could change, and whether what has been drawn hides them all.
// For is_covered, define HELD_DEPTH(pixel) first, to read the reversed depth of one of the compute rasteriser's.

#line 1 4
// The uniforms of every crowd shader, and what several of them work out.
#ifndef CROWD_COMMON_GLSL
#define CROWD_COMMON_GLSL


#line 1 7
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
#define BINDING_SOURCE 6   /* of an upload */
#define BINDING_RESULT 7   /* of an upload or a read-back */
#define BINDING_SURFACES 2 /* these three while surfaces are left */
#define BINDING_WINNERS 3
#define BINDING_VALUES 4
#define BINDING_SIFTED_PIXELS 6 /* the sift pass needs the extras too */
#define BINDING_KEPT_LIST 5
#define BINDING_KEPT 6 /* what the next frame needs of this one */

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
    TRP_UINT reserved_a;
    TRP_UINT reserved_b;
    TRP_UINT reserved_c;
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

#line 6 4

#line 1 58
// All that differs between graphics APIs. Each file that is compiled on its own is one module of SPIR-V, so a variant
// with other inputs or outputs is a small file that includes the main one.
#ifndef GPU_API_GLSL
#define GPU_API_GLSL


#line 1 59
/* The numbers that a program is built for. Both C and GLSL compile this file. OpenGL has them as macros and Vulkan as
 * specialisation constants, so a shader tests them with `if`, and never with `#if`. */
#ifndef TRP_GPU_CONSTANTS_H
#define TRP_GPU_CONSTANTS_H

#define SHADER_CONSTANTS(X)  \
    X(0, TRP_LAYERS)         \
    X(1, TRP_SLOTS)          \
    X(2, VERTEX_EXTRAS)      \
    X(3, CLIP_MAPS)          \
    X(4, EXTRAS)             \
    X(5, RUNS)               \
    X(6, DEPTH_ONLY)         \
    X(7, CUTOUT)             \
    X(8, SPARSE)             \
    X(9, DRAWN_POSE_THREADS) \
    X(10, PLAIN)

/* Where Vulkan's one descriptor set has what is not a storage block. */
#define FIRST_UNIFORM_BINDING 8
#define FIRST_TEXTURE_BINDING 9
#define FIRST_SAMPLER_BINDING 15

#endif

#line 7 58

// `job` is what one dispatch or draw is for. Each shader says what the components mean to it.
#ifdef VULKAN
#define DECLARE_CONSTANT(number, name) layout(constant_id = number) const uint name = 1u;
SHADER_CONSTANTS(DECLARE_CONSTANT)

// WebGPU's shaders are translated from SPIR-V too. It has no push constants, and no buffers that cannot be read.
#ifdef WEBGPU
#define writeonly
#define TRP_NO_EXTENDED_MULTIPLY
layout(set = 1, binding = 0) uniform job_block
#else
layout(push_constant) uniform job_block
#endif
{
    uvec4 job;
};

#define UNIFORM_BINDING FIRST_UNIFORM_BINDING
#define TOP_ROW_FIRST true
#define VERTEX_INDEX gl_VertexIndex
#define INSTANCE_INDEX gl_InstanceIndex
#define DRAWN_POSE_GROUP_SIZE local_size_x_id = 9
#define SHADE_HEIGHT 8u
#define SHADE_STRIPES 8u
#define DECLARE_IMAGE(unit, name) layout(binding = FIRST_TEXTURE_BINDING + unit) uniform texture2D name##_image
#define DECLARE_MAP(unit, name) DECLARE_IMAGE(unit, name); layout(binding = FIRST_SAMPLER_BINDING + unit) uniform sampler name##_sampler
#define DECLARE_SHADOW_MAP(unit, name) DECLARE_IMAGE(unit, name); layout(binding = FIRST_SAMPLER_BINDING + unit) uniform samplerShadow name##_sampler
#define MAP(name) sampler2D(name##_image, name##_sampler)
#define SHADOW_MAP(name) sampler2DShadow(name##_image, name##_sampler)
#else
uniform uvec4 job;

#define UNIFORM_BINDING 0
#define TOP_ROW_FIRST false
#define VERTEX_INDEX gl_VertexID
#define INSTANCE_INDEX gl_InstanceID
#define DRAWN_POSE_GROUP_SIZE local_size_x = DRAWN_POSE_THREADS
#define SHADE_HEIGHT 32u // in a smaller workgroup NVIDIA's compiler spends so many registers that few threads run
#define SHADE_STRIPES 4u
#define DECLARE_MAP(unit, name) layout(binding = unit) uniform sampler2D name
#define DECLARE_SHADOW_MAP(unit, name) layout(binding = unit) uniform sampler2DShadow name
#define MAP(name) name
#define SHADOW_MAP(name) name
#endif

#endif

#line 7 4

#line 1 64
// Quaternions (xyzw), transforms and 3x4 matrices. In a product, the right-hand side acts first.
#ifndef TRP_MATH_GLSL
#define TRP_MATH_GLSL

// Marks a global of which each thread has its own copy.
#ifndef TRP_PER_THREAD
#define TRP_PER_THREAD
#endif

// Scales, then rotates, then translates.
struct trp_transform {
    vec4 rotation;
    vec3 translation;
    vec3 scale;
};

// Three rows, each with the translation in w.
struct trp_mat34 {
    vec4 x;
    vec4 y;
    vec4 z;
};

#define TRP_QUAT_IDENTITY vec4(0.0, 0.0, 0.0, 1.0)

vec4 trp_quat_conjugate(vec4 q)
{
    return vec4(-q.xyz, q.w);
}

vec4 trp_quat_mul(vec4 a, vec4 b)
{
    return vec4(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}

// sin(x) / x from x squared, for x up to a quarter turn.
float trp_sinc(float x2)
{
    return 1.0 + x2 * (-0.16666657 + x2 * (0.0083330251 + x2 * (-0.00019807419 + x2 * 2.6019031e-6)));
}

// The short way round, by polynomials: a GPU's own acos is neither fast nor accurate near 1.
vec4 trp_quat_slerp(vec4 a, vec4 b, float t)
{
    float cosine = dot(a, b);
    float x = 1.0 - abs(cosine);
    // The series of acos(1 - x) squared, with its last term enlarged so that it is exact at x = 1 too.
    float arc2 = x * (2.0 + x * (0.33333333 + x * (0.08888889 + x * (0.02857143 + x * (0.01015873 + x * 0.00644872)))));
    float s = 1.0 - t;
    float from_a = s * trp_sinc(s * s * arc2);
    float from_b = t * trp_sinc(t * t * arc2);
    return normalize(a * from_a + b * (cosine < 0.0 ? -from_b : from_b));
}

trp_transform trp_transform_mix(trp_transform a, trp_transform b, float t)
{
    trp_transform mixed;
    mixed.rotation = trp_quat_slerp(a.rotation, b.rotation, t);
    mixed.translation = mix(a.translation, b.translation, t);
    mixed.scale = mix(a.scale, b.scale, t);
    return mixed;
}

// A vector with no direction gives zero.
vec3 trp_direction(vec3 v)
{
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

trp_mat34 trp_mat34_from_rows(vec4 x, vec4 y, vec4 z)
{
    trp_mat34 m;
    m.x = x;
    m.y = y;
    m.z = z;
    return m;
}

trp_mat34 trp_mat34_identity()
{
    return trp_mat34_from_rows(vec4(1.0, 0.0, 0.0, 0.0), vec4(0.0, 1.0, 0.0, 0.0), vec4(0.0, 0.0, 1.0, 0.0));
}

trp_mat34 trp_mat34_from_transform(trp_transform t)
{
    vec4 q = t.rotation;
    vec3 twice = q.xyz + q.xyz;
    vec3 squares = twice * q.xyz;
    vec3 pairs = twice.yzx * q.zxy;
    vec3 turns = twice * q.w;
    vec3 x = vec3(1.0 - squares.y - squares.z, pairs.z - turns.z, pairs.y + turns.y);
    vec3 y = vec3(pairs.z + turns.z, 1.0 - squares.x - squares.z, pairs.x - turns.x);
    vec3 z = vec3(pairs.y - turns.y, pairs.x + turns.x, 1.0 - squares.x - squares.y);
    return trp_mat34_from_rows(vec4(x * t.scale, t.translation.x), vec4(y * t.scale, t.translation.y),
                               vec4(z * t.scale, t.translation.z));
}

vec4 trp_row_times_mat34(vec4 row, trp_mat34 m)
{
    vec4 product = row.x * m.x + row.y * m.y + row.z * m.z;
    return vec4(product.xyz, product.w + row.w);
}

trp_mat34 trp_mat34_mul(trp_mat34 a, trp_mat34 b)
{
    return trp_mat34_from_rows(trp_row_times_mat34(a.x, b), trp_row_times_mat34(a.y, b), trp_row_times_mat34(a.z, b));
}

trp_mat34 trp_mat34_scaled(trp_mat34 m, float factor)
{
    return trp_mat34_from_rows(m.x * factor, m.y * factor, m.z * factor);
}

trp_mat34 trp_mat34_add_scaled(trp_mat34 sum, trp_mat34 m, float factor)
{
    return trp_mat34_from_rows(sum.x + m.x * factor, sum.y + m.y * factor, sum.z + m.z * factor);
}

vec3 trp_mat34_origin(trp_mat34 m)
{
    return vec3(m.x.w, m.y.w, m.z.w);
}

vec3 trp_mat34_direction(trp_mat34 m, vec3 v)
{
    return vec3(dot(m.x.xyz, v), dot(m.y.xyz, v), dot(m.z.xyz, v));
}

vec3 trp_mat34_point(trp_mat34 m, vec3 p)
{
    return trp_mat34_direction(m, p) + trp_mat34_origin(m);
}

// -1 for a matrix that mirrors, and otherwise 1.
float trp_mat34_handedness(trp_mat34 m)
{
    return dot(m.x.xyz, cross(m.y.xyz, m.z.xyz)) < 0.0 ? -1.0 : 1.0;
}

// By the cofactors, which keep a normal at right angles to a stretched surface. The result has unit length.
vec3 trp_mat34_normal(trp_mat34 m, vec3 n)
{
    vec3 turned =
        vec3(dot(cross(m.y.xyz, m.z.xyz), n), dot(cross(m.z.xyz, m.x.xyz), n), dot(cross(m.x.xyz, m.y.xyz), n));
    return trp_direction(turned) * trp_mat34_handedness(m);
}

#endif

#line 8 4

layout(std140, binding = UNIFORM_BINDING) uniform frame_block
{
    frame_layout frame;
};

// Neighbouring characters' cells are interleaved, so that threads in step write whole cache lines, and a far level's
// few cells lie on few pages. A cell's number keeps the character's place among its neighbours in the top bits, which
// lets offsets be added to it.
#define POSED(cell) palettes[interleaved(cell)]

uint interleaved(uint cell)
{
    return cell << frame.model.interleave_bits | cell >> ((32u - frame.model.interleave_bits) & 31u);
}

uint posed_cell(uint posed_index)
{
    uint run = posed_index >> frame.model.interleave_bits;
    return posed_index << 1u << (31u - frame.model.interleave_bits) | run * frame.model.posed_cells;
}

uint plan_of(uint batch)
{
    return frame.view.plans + batch * PLAN_WORDS;
}

// How many times a raster workgroup fills up with characters, given how many a batch has of its level. With more than
// one round, it first tests them all, and spends its rounds on those that may show.
uint raster_rounds(uint level, uint count)
{
    uint per_round = frame.model.levels[level].characters_per_group;
    uint rounds = count / per_round * frame.model.levels[level].cluster_count / frame.busy_groups;
    return (frame.flags & FRAME_SKIPS) != 0u ? max(min(rounds, min(RASTER_ROUNDS, LINE_THREADS / per_round)), 1u) : 1u;
}

uint command_of(uint commands, uint batch, uint material, uint level)
{
    return commands +
           ((batch * frame.model.material_count + material) * frame.model.level_count + level) * COMMAND_WORDS;
}

// The compute rasteriser's buffer has two words for each pixel, and after those for each tile. Shading puts a
// colour in place of the triangle's name: RGBA8, or red as a float, with green and blue in two more words after these.
uint tile_entry(uvec2 tile)
{
    return frame.view.width * frame.view.height + tile.y * frame.view.tile_columns + tile.x;
}

// Set in a pixel's reversed depth while its other word still names a triangle. Shading replaces that with a colour.
#define PIXEL_UNSHADED 1u

// Given a triangle's area on screen, which is positive if its corners run anticlockwise.
bool faces_the_eye(float area)
{
    return (area >= 0.0) == ((frame.view.flags & VIEW_MIRRORED) == 0u);
}

// Gives x and y, snapped as the hardware does, with pixel centres at whole numbers; the reversed depth; and 1 / w.
vec4 project(vec3 world)
{
    vec4 position = vec4(world, 1.0);
    vec4 clip = frame.view.world_to_clip * position;
    float inverse_w = 1.0 / clip.w;
    vec2 half_size = 0.5 * vec2(frame.view.width, frame.view.height);
    vec2 screen = roundEven((clip.xy * inverse_w * half_size + half_size) * 256.0) * (1.0 / 256.0) - 0.5;
    return vec4(screen, dot(frame.view.reversed_depth_row, position) * inverse_w, inverse_w);
}

#endif

#line 4 47

#define SNAP_PX (1.0 / 64.0) // more than snapping and rounding move a vertex
#define MOST_TESTED_PIXELS 64

struct footprint {
    ivec2 low, high; // the first and the last pixel
    float nearest;   // in reversed depth
};

// How much more a row of a matrix can give than it does at the centre.
float spread(vec4 row, float radius, vec3 half_size)
{
    return radius * length(row.xyz) + dot(abs(row.xyz), half_size);
}

// Of a box around a sphere's centre, grown by its radius. It takes in pixels whose centres are within margin_px.
footprint footprint_of(uint view, vec4 sphere, vec3 half_size, float margin_px)
{
    mat4 rows = transpose(frame.views[view].world_to_clip);
    vec4 depth_row = frame.views[view].reversed_depth_row, center = vec4(sphere.xyz, 1.0);
    vec2 size = vec2(frame.views[view].width, frame.views[view].height);
    float radius = sphere.w + 1e-3 * (sphere.w + length(half_size)) + 2e-6 * length(sphere.xyz); // for rounding
    float w = dot(rows[3], center), least_w = w - spread(rows[3], radius, half_size);
    if (!(least_w > 0.0))
        return footprint(ivec2(0), ivec2(size) - 1, 2.0);

    vec3 middle = vec3(dot(rows[0], center), dot(rows[1], center), dot(depth_row, center)) / w;
    vec3 reach = vec3(spread(rows[0] - middle.x * rows[3], radius, half_size),
                      spread(rows[1] - middle.y * rows[3], radius, half_size),
                      spread(depth_row - middle.z * rows[3], radius, half_size)) / least_w;
    vec2 middle_px = 0.5 * (middle.xy * size + size - 1.0), reach_px = 0.5 * reach.xy * size + margin_px;
    return footprint(ivec2(clamp(ceil(middle_px - reach_px), vec2(0.0), size)),
                     ivec2(clamp(floor(middle_px + reach_px), vec2(-1.0), size - 1.0)),
                     max(middle.z + reach.z, 0.0) * 1.00001);
}

bool is_empty(footprint print)
{
    return any(greaterThan(print.low, print.high));
}

#ifdef HELD_DEPTH
// In the view being drawn. One that is large is not worth looking at.
bool is_covered(footprint print)
{
    ivec2 size = print.high - print.low + 1;
    if (size.x * size.y > MOST_TESTED_PIXELS)
        return false;
    // The top row is the likeliest to show, and may come at either end.
    for (int i = 0; i < size.y; i++) {
        int y = (i & 1) == 0 ? print.high.y - i / 2 : print.low.y + i / 2;
        uint furthest = 0xFFFFFFFFu;
        for (int x = print.low.x; x <= print.high.x; x++)
            furthest = min(furthest, HELD_DEPTH(uint(y) * frame.view.width + uint(x)));
        if (furthest <= floatBitsToUint(print.nearest))
            return false;
    }
    return true;
}
#endif

#line 35 32

shared vec2 corners[RASTER_VERTICES];
shared float reversed_depths[RASTER_VERTICES];
shared uint large_triangles[RASTER_TRIANGLES];
shared uint large_count;
shared uint chosen[LINE_THREADS]; // posed indices
shared uint chosen_count;

// This workgroup's share.
struct cluster_job {
    uint vertices, vertex_count;
    uint first_triangle, triangle_count;
    uint first_posed, character_count;
    uint per_round, rounds;
    bool chooses; // first_posed is then a place among the chosen
};

struct triangle {
    vec2 a, b, c;
    vec2 low, size; // of the box of pixels to try
    vec3 reversed_depth;  // at each corner, over twice the area
    float least_weight; // just below 0, so that rounding lets no pixel fall between two triangles
    uint name;
};

uint posed_index_of(cluster_job cluster, uint character)
{
    return cluster.chooses ? chosen[cluster.first_posed + character] : cluster.first_posed + character;
}

void write_pixel(uint pixel, uint reversed_depth, uint name)
{
#ifdef WIDE_ATOMICS
    atomicMax(pixels[pixel], packUint2x32(uvec2(name, reversed_depth)));
#else
    uint held = pixel_words[2u * pixel + 1u];
    if (job.y == 0u) {
        if (held < reversed_depth && atomicMax(pixel_words[2u * pixel + 1u], reversed_depth) < reversed_depth)
            pixel_words[2u * pixel] = 0u;
    } else if (held == reversed_depth) {
        atomicMax(pixel_words[2u * pixel], name);
    }
#endif
}

float cross_2d(vec2 a, vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

void try_pixel(triangle t, vec2 pixel)
{
    vec2 a = t.a - pixel, b = t.b - pixel, c = t.c - pixel;
    vec3 weights = vec3(cross_2d(b, c), cross_2d(c, a), cross_2d(a, b));
    float reversed_depth = dot(weights, t.reversed_depth);
    if (min(weights.x, min(weights.y, weights.z)) >= t.least_weight && reversed_depth >= 0.0) {
        uint index = uint(pixel.y) * frame.view.width + uint(pixel.x);
        write_pixel(index, floatBitsToUint(abs(reversed_depth)) | PIXEL_UNSHADED, t.name);
    }
}

// Exact for the small numbers here, and much faster than an integer division.
uint quotient(uint index, uint count)
{
    return uint((float(index) + 0.5) * (1.0 / float(count)));
}

// False if the triangle faces away or has no pixel centre in its box.
bool set_up(cluster_job cluster, uint index, out triangle t)
{
    uint character = quotient(index, cluster.triangle_count);
    uint number = cluster.first_triangle + index - character * cluster.triangle_count;
    uint word = model_word(frame.model.triangles + number);
    uvec3 vertex = character * cluster.vertex_count + (uvec3(word, word >> 8u, word >> 16u) & 0xFFu);
    t.a = corners[vertex.x];
    t.b = corners[vertex.y];
    t.c = corners[vertex.z];
    vec2 low = min(t.a, min(t.b, t.c)), high = max(t.a, max(t.b, t.c));
    t.low = max(ceil(low), 0.0);
    t.size = min(floor(high) + 1.0, vec2(frame.view.width, frame.view.height)) - t.low;

    bool drawn = t.size.x > 0.0 && t.size.y > 0.0;
    if (drawn) {
        float area = cross_2d(t.b - t.a, t.c - t.a);
        drawn = abs(area) > 0.0 && (faces_the_eye(area) || (word & TRIANGLE_DOUBLE_SIDED) != 0u);
        if (area < 0.0) {
            vec2 b = t.b;
            t.b = t.c;
            t.c = b;
            vertex.yz = vertex.zy;
        }
        t.reversed_depth =
            vec3(reversed_depths[vertex.x], reversed_depths[vertex.y], reversed_depths[vertex.z]) / abs(area);
        t.least_weight = (high.x - low.x) * (high.y - low.y) * -1.2e-7;
        t.name = posed_index_of(cluster, character) << frame.model.triangle_bits | number;
    }
    return drawn;
}

cluster_job find_cluster(uint plan, uint group)
{
    uint level = frame.model.level_count - 1u;
    while (group < work[plan + PLAN_FIRST_GROUP + level])
        level--;
    uint index = group - work[plan + PLAN_FIRST_GROUP + level];
    uint cluster_count = frame.model.levels[level].cluster_count;
    uint start = work[plan + PLAN_FIRST_POSED + level], end = work[plan + PLAN_FIRST_POSED + level + 1u];
    uint per_round = frame.model.levels[level].characters_per_group, rounds = raster_rounds(level, end - start);
    uvec4 cluster = model_cells[frame.model.levels[level].clusters + index % cluster_count];
    uint first_posed = start + index / cluster_count * per_round * rounds;
    return cluster_job(cluster.x, cluster.y, cluster.z, cluster.w, first_posed, min(per_round * rounds, end - first_posed),
                       per_round, rounds, SPARSE != 0u || rounds > 1u);
}

bool is_for_this_view(uint flags)
{
    return (flags & POSED_COMPUTE << frame.view.number) != 0u;
}

bool may_show(uint posed)
{
    uint cell = posed + frame.model.posed_scratch;
    footprint print = footprint_of(frame.view.number, TRP_PALETTE(cell), TRP_PALETTE(cell + 1u).xyz, SNAP_PX);
    return !is_empty(print) && !is_covered(print);
}

void choose_characters(inout cluster_job cluster)
{
    uint thread = gl_LocalInvocationIndex;
    if (thread == 0u)
        chosen_count = 0u;
    barrier();
    if (cluster.chooses && thread < cluster.character_count) {
        uint posed = posed_cell(cluster.first_posed + thread);
        if (is_for_this_view(POSED(posed).w) && (cluster.rounds == 1u || may_show(posed)))
            chosen[atomicAdd(chosen_count, 1u)] = cluster.first_posed + thread;
    }
    barrier();
    if (cluster.chooses) {
        cluster.first_posed = 0u;
        cluster.character_count = chosen_count;
    }
}

void place_vertex(cluster_job cluster, uint index)
{
    uint character = quotient(index, cluster.vertex_count);
    uint cell = cluster.vertices + index - character * cluster.vertex_count;
    uint posed = posed_cell(posed_index_of(cluster, character));
    uvec4 head = model_cells[cell];
    uint flags = POSED(posed).w;
    if (SPARSE != 0u && (flags & POSED_HIDES_MESHES) != 0u && is_hidden(posed, head.w & 0xFFFFu)) {
        corners[index] = vec2(-2.0);
        return;
    }
    uint extras = VERTEX_EXTRAS != 0u ? model_cells[cell + 2u * cluster.vertex_count].x : 0u;

    vec3 position = uintBitsToFloat(head.xyz), normal = vec3(0.0);
    trp_mat34 matrix = deform(posed, model_cells[cell + cluster.vertex_count], extras, position, normal);
    vec4 screen = project(trp_mat34_point(matrix, position));
    corners[index] = is_for_this_view(flags) ? screen.xy : vec2(-2.0);
    reversed_depths[index] = screen.z;
}

void draw_alone(triangle t)
{
    vec2 end = t.low + t.size;
    for (vec2 pixel = t.low; pixel.y < end.y;) {
        try_pixel(t, pixel);
        pixel = pixel.x + 1.0 < end.x ? vec2(pixel.x + 1.0, pixel.y) : vec2(t.low.x, pixel.y + 1.0);
    }
}

void draw_small_triangles(cluster_job cluster)
{
    for (uint i = gl_LocalInvocationIndex; i < cluster.character_count * cluster.triangle_count; i += LINE_THREADS) {
        triangle t;
        if (set_up(cluster, i, t)) {
            if (t.size.x * t.size.y > SMALL_PIXELS)
                large_triangles[atomicAdd(large_count, 1u)] = i;
            else
                draw_alone(t);
        }
    }
}

// Carries a place that is past the end of its row on to the rows below.
vec2 wrap_row(vec2 place, float width)
{
    float rows = floor((place.x + 0.5) / width);
    return vec2(place.x - rows * width, place.y + rows);
}

void draw_large_triangles(cluster_job cluster)
{
    for (uint i = gl_LocalInvocationIndex / TEAM; i < large_count; i += LINE_THREADS / TEAM) {
        triangle t;
        set_up(cluster, large_triangles[i], t);
        vec2 place = wrap_row(vec2(gl_LocalInvocationIndex % TEAM, 0.0), t.size.x);
        for (; place.y < t.size.y; place = wrap_row(vec2(place.x + float(TEAM), place.y), t.size.x))
            try_pixel(t, t.low + place);
    }
}

void draw_round(cluster_job cluster)
{
    if (gl_LocalInvocationIndex == 0u)
        large_count = 0u;
    for (uint i = gl_LocalInvocationIndex; i < cluster.character_count * cluster.vertex_count; i += LINE_THREADS)
        place_vertex(cluster, i);
    barrier();
    draw_small_triangles(cluster);
    barrier();
    draw_large_triangles(cluster);
}

void main()
{
    uint plan = plan_of(job.x), group = (job.z * gl_NumWorkGroups.y + gl_WorkGroupID.y) * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    cluster_job cluster = cluster_job(0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, false);
    if (group < work[plan + PLAN_FIRST_GROUP + frame.model.level_count])
        cluster = find_cluster(plan, group);
    choose_characters(cluster);

    uint left = cluster.character_count;
    for (uint i = 0u; i < RASTER_ROUNDS; i++) {
        cluster.character_count = min(left, cluster.per_round);
        draw_round(cluster);
        cluster.first_posed += cluster.character_count;
        left -= cluster.character_count;
#ifndef WEBGPU // whose compiler cannot see that the whole workgroup leaves together
        if (left == 0u)
            break;
#endif
        barrier();
    }
}

#line 11 33
