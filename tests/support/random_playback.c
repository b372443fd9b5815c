#include "support/random_asset.h"
#include "support/test.h"

uint32_t add_random_masks(rng *r, const trp_asset *asset, trp_animator *animator)
{
    trp_mask mask = 0;
    for (uint32_t i = 0; i < 4; i++) {
        const char *subtrees[2];
        for (uint32_t s = 0; s < TRP_COUNT_OF(subtrees); s++)
            subtrees[s] = asset->joints[random_below(r, asset->info.joint_count)].name;
        const trp_mask_desc *desc = TRP_DESC(trp_mask_desc, .subtree_count = 1 + i % 2, .subtrees = subtrees);
        trp_mask added = 0;
        assert_ok(trp_animator_add_mask(animator, desc, &added, ERR));
        mask = TRP_MAX(mask, added);
    }
    return mask + 1;
}

static void play_random_clip(rng *r, const random_playback *playback, uint32_t character, uint32_t layer)
{
    trp_play_desc play = {.struct_size = sizeof play, .layer = layer};
    play.clip = random_below(r, playback->asset->info.clip_count);
    play.mode = random_below(r, TRP_PLAY_PING_PONG + 1);
    play.flags = random_below(r, 6) == 0 ? TRP_PLAY_CUT : 0;
    play.speed = random_between(r, -1, 2);
    play.fade_s = random_between(r, 0.05F, 0.6F);
    play.start_s = random_between(r, 0, (float)playback->asset->clips[play.clip].info.duration_s);
    assert_ok(trp_animator_play(playback->animator, character, &play, ERR));
}

void random_call(rng *r, const random_playback *playback, uint32_t character)
{
    const uint32_t layer = random_below(r, playback->layer_count), choice = random_below(r, 6);
    if (choice == 0) {
        const float weight = trp_clamp(random_between(r, -0.1F, 1.3F), 0, 1);
        assert_ok(
            trp_animator_set_weight(playback->animator, character, layer, weight, random_between(r, 0, 0.3F), ERR));
    } else if (choice == 1) {
        trp_layer_desc desc = {.struct_size = sizeof desc, .layer = layer};
        desc.mask = random_below(r, playback->mask_count);
        desc.blend = playback->override_only ? TRP_BLEND_OVERRIDE : random_below(r, TRP_BLEND_MESH_SPACE + 1);
        assert_ok(trp_animator_set_layer(playback->animator, character, &desc, ERR));
    } else {
        play_random_clip(r, playback, character, layer);
    }
}

void random_calls(rng *r, const random_playback *playback)
{
    for (uint32_t round = 0; round < 4; round++) {
        for (uint32_t character = 0; character < trp_animator_count(playback->animator); character++) {
            for (uint32_t i = 0; i < playback->layer_count; i++)
                random_call(r, playback, character);
        }
        const trp_ticks step = trp_ticks_from_seconds(random_between(r, 0.01F, 0.2F));
        assert_ok(trp_animator_advance(playback->animator, step, ERR));
    }
}
