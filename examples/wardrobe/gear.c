/* The rack, made of coloured boxes. */
#include <string.h>

#include "common/example.h"
#include "tailor.h"

enum {
    MOST_BOXES = 4,
    BOX_VERTICES = 24,
    BOX_INDICES = 36
};

typedef struct box {
    trp_vec3 center, half_size; /* one of no size ends a list */
    uint8_t color[4];
} box;

typedef struct shape {
    trp_vec3 positions[MOST_BOXES * BOX_VERTICES];
    uint8_t colors[MOST_BOXES * BOX_VERTICES][4];
    uint32_t indices[MOST_BOXES * BOX_INDICES];
} shape;

/* clang-format off */
#define WOOD {70, 30, 10, 255}
#define STEEL {200, 210, 220, 255}
#define GOLD {255, 150, 10, 255}
#define RED {190, 8, 8, 255}

/* A weapon's origin is in the fist, a helmet's at the top of the neck, and a shield's at the elbow. */
static const struct {
    const char *name;
    box boxes[MOST_BOXES];
} PROPS[] = {
    {"sword",  {{{0, 0, 0}, {0.02F, 0.1F, 0.02F}, WOOD}, {{0, 0.11F, 0}, {0.13F, 0.015F, 0.025F}, GOLD},
                {{0, 0.55F, 0}, {0.035F, 0.43F, 0.01F}, STEEL}}},
    {"axe",    {{{0, 0.3F, 0}, {0.02F, 0.45F, 0.02F}, WOOD}, {{0.1F, 0.62F, 0}, {0.14F, 0.11F, 0.012F}, {10, 160, 30, 255}}}},
    {"hammer", {{{0, 0.25F, 0}, {0.02F, 0.4F, 0.02F}, WOOD}, {{0, 0.68F, 0}, {0.17F, 0.09F, 0.09F}, {150, 10, 200, 255}}}},
    {"helmet", {{{0, 0.21F, 0.01F}, {0.125F, 0.06F, 0.14F}, GOLD}, {{0, 0.31F, 0}, {0.015F, 0.05F, 0.12F}, RED}}},
    {"shield", {{{0.08F, -0.14F, 0}, {0.015F, 0.24F, 0.2F}, {10, 40, 220, 255}}, {{0.1F, -0.14F, 0}, {0.02F, 0.05F, 0.05F}, GOLD}}},
};

static const box CAPE[MOST_BOXES] = {{{0, 1.3F, -0.21F}, {0.25F, 0.17F, 0.01F}, RED}, {{0, 0.88F, -0.21F}, {0.25F, 0.25F, 0.01F}, RED}};
/* clang-format on */

/* Each face has corners of its own, so that its edges stay sharp. */
static trp_mesh_desc mesh_of_boxes(const char *name, const box *boxes, shape *room)
{
    trp_mesh_desc mesh = {sizeof mesh, .name = name, .indices = room->indices, .positions = room->positions,
                          .colors = room->colors[0]};
    for (const box *each = boxes; each != boxes + MOST_BOXES && each->half_size.x > 0; each++) {
        for (uint32_t face = 0; face < 6; face++) {
            static const uint32_t triangles[] = {0, 1, 3, 0, 3, 2};
            for (uint32_t i = 0; i < 6; i++)
                room->indices[mesh.index_count++] = mesh.vertex_count + triangles[face % 2 ? i : 5 - i];
            for (uint32_t corner = 0; corner < 4; corner++) {
                float sign[3];
                sign[face / 2] = face % 2 ? 1 : -1;
                sign[(face / 2 + 1) % 3] = corner % 2 ? 1 : -1;
                sign[(face / 2 + 2) % 3] = corner / 2 ? 1 : -1;
                memcpy(room->colors[mesh.vertex_count], each->color, sizeof each->color);
                room->positions[mesh.vertex_count++] = (trp_vec3){each->center.x + sign[0] * each->half_size.x,
                                                                  each->center.y + sign[1] * each->half_size.y,
                                                                  each->center.z + sign[2] * each->half_size.z};
            }
        }
    }
    return mesh;
}

static trp_asset *build(const trp_mesh_desc *mesh, const trp_bone *bones, uint32_t bone_count)
{
    trp_error err;
    trp_asset *asset;
    check(trp_asset_build(
              TRP_DESC(trp_build_desc, .bone_count = bone_count, .bones = bones, .mesh_count = 1, .meshes = mesh),
              &asset, &err),
          &err);
    return asset;
}

trp_asset *make_prop(const char *name)
{
    for (size_t i = 0; i < sizeof PROPS / sizeof *PROPS; i++) {
        shape room;
        const trp_mesh_desc mesh = mesh_of_boxes(name, PROPS[i].boxes, &room);
        if (strcmp(PROPS[i].name, name) == 0)
            return build(&mesh, NULL, 0);
    }
    give_up(name, "there is no such prop");
}

/* Its top follows the chest and its hem the hips. */
trp_asset *make_cape(const trp_asset *mannequin)
{
    trp_bone bones[MOST_BONES];
    shape room;
    uint16_t joints[MOST_BOXES * BOX_VERTICES];
    float weights[MOST_BOXES * BOX_VERTICES];
    trp_mesh_desc mesh = mesh_of_boxes("cape", CAPE, &room);
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        const char *joint = room.positions[i].y > 1.3F ? "spine_03" : "pelvis";
        joints[i] = (uint16_t)found(trp_asset_find_joint(mannequin, joint), joint);
        weights[i] = 1;
    }
    mesh.weights_per_vertex = 1;
    mesh.bones = joints;
    mesh.weights = weights;
    return build(&mesh, bones, list_bones(mannequin, (proportions){1, 1, 1, 1, 1}, bones));
}
