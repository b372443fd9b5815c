#include "gl/support/card.h"

#include "support/random_asset.h"

static trp_mesh half_of_card(uint32_t half)
{
    static const uint32_t INDICES[] = {0, 1, 2, 2, 1, 3};
    static const trp_vec3 POSITIONS[2][4] = {{{-1, -1, 0}, {0, -1, 0}, {-1, 1, 0}, {0, 1, 0}},
                                             {{0, -1, 0}, {1, -1, 0}, {0, 1, 0}, {1, 1, 0}}};
    static const float UVS[2][8] = {{0, 1, 0.5F, 1, 0, 0, 0.5F, 0}, {0.5F, 1, 1, 1, 0.5F, 0, 1, 0}};
    static const trp_vec3 NORMALS[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    static const float TANGENTS[] = {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1};
    static const trp_influences INFLUENCES[] = {{{0}, {1}}, {{0}, {1}}, {{0}, {1}}, {{0}, {1}}};
    return (trp_mesh){.name = half ? "right" : "left",
                      .material = half,
                      .vertex_count = 4,
                      .index_count = 6,
                      .influence_sets = 1,
                      .indices = INDICES,
                      .positions = POSITIONS[half],
                      .normals = NORMALS,
                      .tangents = TANGENTS,
                      .uvs = UVS[half],
                      .influences = INFLUENCES};
}

static trp_asset *make_card_with(uint32_t morph_count)
{
    static const uint8_t PIXELS[] = {255, 0, 0, 255, 0, 255, 0, 0};
    trp_asset *asset = random_asset(&(rng){1}, &(random_asset_desc){.joint_count = 1, .morph_count = morph_count});
    const trp_mat34 rest = trp_mat34_from_transform(&asset->joints[0].rest);
    assert_true(trp_mat34_invert(&rest, &asset->bindings[0].inverse_bind));

    trp_material white = asset->materials[0];
    white.base_color[0] = white.base_color[1] = white.base_color[2] = 1;
    white.double_sided = 0;
    const trp_material materials[] = {white, white};
    const trp_mesh meshes[] = {half_of_card(0), half_of_card(1)};
    asset->materials = TRP_COPY(&asset->arena, trp_material, materials, 2);
    asset->meshes = TRP_COPY(&asset->arena, trp_mesh, meshes, 2);
    asset->textures = TRP_COPY(&asset->arena, trp_texture, (&(trp_texture){"stripes", 2, 1, .pixels = PIXELS}), 1);
    require(asset->materials && asset->meshes && asset->textures, "out of memory");
    asset->info.material_count = asset->info.mesh_count = 2;
    asset->info.texture_count = 1;
    return asset;
}

trp_asset *make_card(void)
{
    return make_card_with(0);
}

trp_asset *make_morphing_card(void)
{
    static const uint32_t STARTS[] = {0, 0, 0, 1, 2};
    static const trp_morph_delta DELTAS[] = {{.position.y = 1}, {.position.y = 1}};
    trp_asset *asset = make_card_with(1);
    asset->meshes[0].morph_starts = STARTS;
    asset->meshes[0].morph_deltas = DELTAS;
    return asset;
}

trp_camera card_camera(void)
{
    return trp_camera_orthographic((trp_vec3){0, 0, 5}, (trp_vec3){0, 0, 0}, 4, (float)STAGE_WIDTH / STAGE_HEIGHT, 1,
                                   9);
}

int open_studio(void **state)
{
    static studio shared;
    open_context(&shared.context);
    shared.card = make_card();
    shared.set = open_stage(shared.card, (stage_desc){.animator.character_count = 1});
    shared.camera = card_camera();
    *state = &shared;
    return 0;
}

int close_studio(void **state)
{
    studio *self = *state;
    close_stage(&self->set);
    trp_asset_destroy(self->card);
    return close_context(&self->context);
}

const uint8_t *pixel_at(const picture *image, float x, float y)
{
    const float pixels_per_metre = STAGE_HEIGHT / 4.0F;
    const int column = STAGE_WIDTH / 2 + (int)floorf(x * pixels_per_metre);
    const int row = STAGE_HEIGHT / 2 - 1 - (int)floorf(y * pixels_per_metre);
    return image->pixels[row * STAGE_WIDTH + column];
}

void add_small_cards(trp_crowd *crowd, const trp_animator *animator, uint32_t count)
{
    const float half = 4.0F / STAGE_HEIGHT;
    for (uint32_t i = trp_animator_count(animator); i < count; i++) {
        const uint32_t column = i % 64, row = i / 64;
        const float x = half * ((float)(2 * column) - 63), y = half * ((float)(2 * row) - 47);
        uint32_t character = 0;
        assert_ok(
            trp_crowd_add(crowd, &(trp_mat34){{{half, 0, 0, x}, {0, half, 0, y}, {0, 0, half, 0}}}, &character, ERR));
    }
}
