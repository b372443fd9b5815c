/* Choosing between the rasterisers, on pretended cards that run no shader and whose clocks say what the test likes. */
#include "crowd/crowd_state.h"
#include "gl/support/card.h"

typedef struct pretended_card {
    uint64_t compute_ns[TRP_TRIAL_SIZES]; /* where the hardware takes 1000 */
    trp_status answer;
    bool is_behind;
    uint32_t timestamp_count, live_timestamps, target_draws;
} pretended_card;

static pretended_card card;
static const trp_gpu_backend *real;

static trp_status create_program(trp_gpu *gpu, const trp_program_desc *desc, uint32_t *program, trp_error *err)
{
    (void)gpu, (void)desc, (void)err;
    *program = 1;
    return TRP_OK;
}

static void destroy(trp_gpu *gpu, trp_gpu_object kind, uint32_t name)
{
    card.live_timestamps -= kind == TRP_GPU_TIMESTAMP;
    if (kind != TRP_GPU_PROGRAM && kind != TRP_GPU_TIMESTAMP)
        real->destroy(gpu, kind, name);
}

static void dispatch(trp_gpu *gpu, const trp_gpu_dispatch *command)
{
    (void)gpu, (void)command;
}

static void draw(trp_gpu *gpu, const trp_gpu_draw *command)
{
    (void)gpu;
    card.target_draws += !(command->state & TRP_RENDER_NO_TARGET);
}

static void write_timestamp(trp_gpu *gpu, uint32_t *timestamp, bool in_target)
{
    (void)gpu, (void)in_target;
    *timestamp = ++card.timestamp_count;
    card.live_timestamps++;
}

static bool has_reached(trp_gpu *gpu, uint32_t timestamp)
{
    (void)gpu, (void)timestamp;
    return !card.is_behind;
}

/* Runs take turns, the hardware's first, and the first two at each size are held up. */
static trp_status read_timestamp(trp_gpu *gpu, uint32_t timestamp, uint64_t *nanoseconds, trp_error *err)
{
    (void)gpu, (void)err;
    assert_false(card.is_behind);
    const uint32_t run = (timestamp - 1) / 2;
    *nanoseconds = timestamp % 2 ? 0 : (run % 2 ? card.compute_ns[run / 4] : 1000) + (run % 4 < 2 ? 50000 : 0);
    return card.answer;
}

static stage open_pretence(const trp_asset *asset, uint32_t count, pretended_card played)
{
    static trp_gpu_backend pretended;
    const stage set = open_stage(asset, (stage_desc){.animator.character_count = count});
    real = set.gl->backend;
    pretended = *real;
    pretended.create_program = create_program;
    pretended.destroy = destroy;
    pretended.dispatch = dispatch;
    pretended.draw = draw;
    pretended.write_timestamp = write_timestamp;
    pretended.has_reached = has_reached;
    pretended.read_timestamp = read_timestamp;
    set.gl->backend = &pretended;
    set.gl->limits.is_software = false;
    card = played;
    return set;
}

static float threshold_of_a_draw(const stage *set)
{
    const trp_camera camera = card_camera();
    card.target_draws = 0;
    assert_ok(trp_crowd_draw(set->crowd, TRP_DESC(trp_draw_desc, .camera = &camera), ERR));
    const trp_crowd_stats stats = stats_of(set);
    assert_int_equal(card.target_draws, stats.draw_calls);
    set->gl->round++;
    return stats.compute_below_px;
}

static void the_largest_size_at_which_compute_clearly_wins_is_kept(void **state)
{
    (void)state;
    trp_asset *asset = make_card();
    const pretended_card cards[] = {{.compute_ns = {100, 300}},
                                    {.compute_ns = {500, 950}},
                                    {.compute_ns = {2000, 9000}},
                                    {.compute_ns = {100, 300}, .answer = TRP_ERR_UNSUPPORTED}};
    const float thresholds[] = {2048, 512, 128, 128};
    for (uint32_t i = 0; i < 4; i++) {
        const stage set = open_pretence(asset, TRP_TRIAL_CHARACTERS, cards[i]);
        for (uint32_t frame = 0; frame < 3; frame++)
            assert_near(threshold_of_a_draw(&set), thresholds[i], 0);
        assert_true(card.timestamp_count == 2 * TRP_TRIAL_RUNS && card.live_timestamps == 0);
        close_stage(&set);
    }
    trp_asset_destroy(asset);
}

static void a_few_characters_are_not_timed(void **state)
{
    (void)state;
    trp_asset *asset = make_card();
    const stage set = open_pretence(asset, TRP_TRIAL_CHARACTERS - 1, (pretended_card){.compute_ns = {100, 300}});
    assert_near(threshold_of_a_draw(&set), 128, 0);
    assert_int_equal(card.timestamp_count, 0);
    close_stage(&set);
    trp_asset_destroy(asset);
}

static void a_back_end_that_cannot_wait_goes_on_until_the_times_come(void **state)
{
    (void)state;
    trp_asset *asset = make_card();
    const stage set = open_pretence(asset, 100, (pretended_card){.compute_ns = {100, 300}, .is_behind = true});
    set.gl->limits.defers_draws = true;
    for (uint32_t frame = 0; frame < 6; frame++) {
        card.is_behind = frame < 3;
        assert_near(threshold_of_a_draw(&set), frame < 3 ? 128 : 2048, 0);
    }
    assert_int_equal(card.timestamp_count, 2 * TRP_TRIAL_RUNS);
    close_stage(&set);
    trp_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_largest_size_at_which_compute_clearly_wins_is_kept),
                                       cmocka_unit_test(a_few_characters_are_not_timed),
                                       cmocka_unit_test(a_back_end_that_cannot_wait_goes_on_until_the_times_come)};
    return cmocka_run_group_tests(tests, open_context, close_context);
}
