#include "battle_calls.h"

#include <stdlib.h>

#include "failure/failure.h"
#include "output/timing.h"
#include "random.h"

enum {
    ROUNDS = 7
};

static trp_status time_round(battle *fight, float *speeds, trp_placement *placements, uint64_t *random,
                             double *blend_point_s, double *root_motion_s, trp_error *err)
{
    const battle_roles *roles = &fight->roles;
    const soldiers *troops = &fight->troops;
    const trp_characters everyone = {.count = troops->count};
    for (uint32_t i = 0; i < troops->count; i++)
        speeds[i] = roles->walk_speed + (roles->run_speed - roles->walk_speed) * next_random(random);
    const double start = seconds_now();
    if (trp_animator_get_placements(troops->animator, everyone, placements, err))
        return err->status;
    const double asked = seconds_now();
    if (trp_animator_set_parameters(troops->animator, everyone, troops->speed, speeds, err))
        return err->status;
    *blend_point_s = seconds_now() - asked;
    *root_motion_s = asked - start;
    return battle_step(fight, 1 / 60.0, err);
}

trp_status time_soldier_calls(battle *fight, double *blend_point_ns, double *root_motion_ns, trp_error *err)
{
    const uint32_t count = fight->troops.count;
    float *speeds = calloc(count, sizeof *speeds);
    trp_placement *placements = calloc(count, sizeof *placements);
    double blend_point_s[ROUNDS] = {0}, root_motion_s[ROUNDS] = {0};
    uint64_t random = 1;
    trp_status status = speeds && placements ? TRP_OK : out_of_memory(err);
    for (uint32_t i = 0; i < ROUNDS && status == TRP_OK; i++)
        status = time_round(fight, speeds, placements, &random, &blend_point_s[i], &root_motion_s[i], err);
    *blend_point_ns = median(blend_point_s, ROUNDS) * 1e9 / count;
    *root_motion_ns = median(root_motion_s, ROUNDS) * 1e9 / count;
    free(speeds);
    free(placements);
    return status;
}

trp_status time_placing(const trp_asset *body, uint32_t count, const trp_scheduler *scheduler, double *placement_ns,
                        trp_error *err)
{
    trp_placement *placements = calloc(count, sizeof *placements);
    trp_animator *animator = NULL;
    trp_feed *feed = NULL; /* so that the changes are tracked, as for a crowd */
    double seconds[ROUNDS] = {0};
    bool failed = placements
                      ? trp_animator_create(body,
                                            TRP_DESC(trp_animator_desc, .character_count = count, .layer_count = 1,
                                                     .flags = TRP_ANIMATOR_NO_GRAPH, .scheduler = scheduler),
                                            &animator, err) ||
                            trp_feed_create(animator, TRP_BUFFER_LAYOUT, &feed, err)
                      : out_of_memory(err);
    for (uint32_t round = 0; round < ROUNDS && !failed; round++) {
        for (uint32_t i = 0; i < count; i++)
            placements[i] = (trp_placement){{(float)i, 0, (float)round}, .heading = 1, .scale = 1};
        const double start = seconds_now();
        failed = trp_animator_place(animator, (trp_characters){.count = count}, placements, err);
        seconds[round] = seconds_now() - start;
    }
    *placement_ns = median(seconds, ROUNDS) * 1e9 / count;
    trp_feed_destroy(feed);
    trp_animator_destroy(animator);
    free(placements);
    return failed ? err->status : TRP_OK;
}
