#include "hero.h"

#include "common/common.h"
#include "output/timing.h"
#include "swordsman/script.h"

/* The build writes these. */
extern const unsigned char swordsman_bytes[];
extern const size_t swordsman_bytes_size;

enum {
    FRAMES_PER_SECOND = 60,
    FRAMES = 10 * FRAMES_PER_SECOND, /* all but the knock-down */
    BOUTS = 15
};

static bool lend_swordsman(void *user, const char *path, const void **bytes, size_t *size)
{
    (void)user, (void)path;
    *bytes = swordsman_bytes;
    *size = swordsman_bytes_size;
    return true;
}

/* The mean over the bout of each frame's median, so that a pause of the process spoils one sample and not a bout. */
static trp_status time_bouts(swordsman *player, double *us_per_frame, trp_error *err)
{
    const swordsman_state start = player->now;
    const float step_s = 1.0F / FRAMES_PER_SECOND;
    double times_us[FRAMES][BOUTS];
    for (uint32_t bout = 0; bout < BOUTS; bout++) {
        player->now = start;
        for (uint32_t frame = 0; frame < FRAMES; frame++) {
            const commands input = script_commands(player->now.age_s, step_s);
            const double begun_s = seconds_now();
            TRY(swordsman_step(player, input, step_s, err));
            trp_pose_palette(player->pose);
            times_us[frame][bout] = (seconds_now() - begun_s) * 1e6;
        }
        TRY(trp_animator_set_state(player->animator, 0, 0, "move", 0, err));
    }
    *us_per_frame = 0;
    for (uint32_t frame = 0; frame < FRAMES; frame++)
        *us_per_frame += median(times_us[frame], BOUTS) / FRAMES;
    return TRP_OK;
}

trp_status measure_hero(double *us_per_frame, trp_error *err)
{
    swordsman player;
    trp_status status = swordsman_open(&player, "swordsman.glb", &(const trp_file_reader){.open = lend_swordsman}, err);
    if (status == TRP_OK)
        status = time_bouts(&player, us_per_frame, err);
    swordsman_close(&player);
    return status;
}
