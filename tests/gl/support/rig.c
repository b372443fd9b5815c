#include "gl/support/rig.h"

rig open_rig_of(trp_asset *asset, rng random)
{
    rig made = {.random = random, .asset = asset};
    made.gpu = open_stage(
        asset,
        (stage_desc){.animator = {.character_count = CHARACTERS, .layer_count = LAYERS, .slots_per_layer = SLOTS}});
    assert_ok(trp_pose_create(asset, TRP_DESC(trp_pose_desc, .kernel = TRP_KERNEL_REFERENCE), &made.cpu, ERR));
    made.playback = (random_playback){asset, made.gpu.animator, LAYERS,
                                      .mask_count = add_random_masks(&made.random, asset, made.gpu.animator)};
    return made;
}

rig open_rig(uint64_t seed, random_asset_desc desc)
{
    rng random = {seed};
    trp_asset *asset = random_asset(&random, &desc);
    return open_rig_of(asset, random);
}

void close_rig(const rig *self)
{
    trp_pose_destroy(self->cpu);
    close_stage(&self->gpu);
    trp_asset_destroy(self->asset);
}

void assert_same_joints(const rig *self, uint32_t character, float tolerance)
{
    static trp_mat34 gpu[MOST_JOINTS];
    assert_ok(trp_crowd_read_joints(self->gpu.crowd, character, gpu, ERR));
    assert_ok(trp_pose_evaluate(self->cpu, self->gpu.animator, character, ERR));
    const trp_mat34 *cpu = trp_pose_model(self->cpu);
    for (uint32_t joint = 0; joint < self->asset->info.joint_count; joint++) {
        for (uint32_t column = 0; column < 4; column++) {
            const trp_vec3 expected = trp_mat34_column(&cpu[joint], column);
            assert_near(trp_vec3_distance(trp_mat34_column(&gpu[joint], column), expected), 0,
                        tolerance * fmaxf(trp_vec3_length(expected), 1));
        }
    }
}

void skin_on_cpu(const rig *self, uint32_t character, trp_vec3 *positions, trp_vec3 *normals)
{
    assert_ok(trp_pose_evaluate(self->cpu, self->gpu.animator, character, ERR));
    assert_ok(trp_skin(self->asset,
                       TRP_DESC(trp_skin_desc, .palette = trp_pose_palette(self->cpu),
                                .morph_weights = trp_pose_morphs(self->cpu), .positions = positions, .normals = normals,
                                .kernel = TRP_KERNEL_REFERENCE),
                       ERR));
}

bool is_drawn_for(const rig *self, trp_vec3 point)
{
    const trp_camera camera =
        trp_camera_orthographic(trp_vec3_add(point, (trp_vec3){0, 0, 1}), point, 0.002F, 1, 0.999F, 1.001F);
    assert_ok(graphics_draw_crowd(
        self->gpu.crowd,
        TRP_DESC(trp_draw_desc, .flags = TRP_DRAW_DEPTH_ONLY, .camera = &camera, .raster = TRP_RASTER_HARDWARE), ERR));
    return stats_of(&self->gpu).hardware == 1;
}
