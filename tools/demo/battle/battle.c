#include "battle.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "failure/failure.h"
#include "stage/character_group.h"

enum {
    MUSTERED_AT_ONCE = 1024
};

enum scatter_purpose {
    CHANCE = 400,
    POST_DEPTH,
    POST_WIDTH
};

static const float TURN = 6.2831853F;
static const float TURN_RATE = 2;
static const double STEERED_PER_SECOND = 0.01 * 60, ATTACKERS_PER_SECOND = 0.0025 * 60;

/* In body heights. */
static const float MARGIN = 40, GROUND_SPACING = 1, LEASH = 3, SIGHT = 12;

static float chance(battle *fight)
{
    return scatter(fight->draws++, CHANCE);
}

static uint32_t anyone(battle *fight)
{
    const double coarse = chance(fight);
    return (uint32_t)((coarse + chance(fight) * 0x1p-24) * fight->troops.count);
}

/* Swells, hills and a long rise, which lifts the far ranks into view. */
float battle_ground_height(const battle *fight, float x, float z)
{
    const float u = x / fight->roles.height_m, v = z / fight->roles.height_m;
    return fight->roles.height_m * (0.3F * sinf(u / 5.3F) * sinf(v / 6.1F) + 3 * (1 - cosf(u / 27) * cosf(v / 37)) +
                                    24 * (2 - cosf(u / 190) - cosf(v / 270)));
}

static trp_status raise_hills(battle *fight, trp_error *err)
{
    const float spacing_m = GROUND_SPACING * fight->roles.height_m, first = -MARGIN * fight->roles.height_m;
    const uint32_t side = (uint32_t)((fight->side_m - 2 * first) / spacing_m) + 1;
    float *heights = calloc((size_t)side * side, sizeof *heights);
    fight->ground = (trp_ground_desc){sizeof fight->ground, side, side, spacing_m, first, first, heights};
    for (uint32_t row = 0; heights && row < side; row++) {
        for (uint32_t column = 0; column < side; column++)
            heights[(size_t)row * side + column] =
                battle_ground_height(fight, first + (float)column * spacing_m, first + (float)row * spacing_m);
    }
    return heights ? trp_animator_set_ground(fight->troops.animator, &fight->ground, err) : out_of_memory(err);
}

/* An army fills its half of the square in ranks that grow longer from the origin. */
static trp_vec3 post_of(const battle *fight, uint32_t soldier)
{
    const uint32_t number = soldier / ARMIES;
    const double rank = floor((sqrt(8.0 * number + 1) - 1) / 2), file = number - rank * (rank + 1) / 2;
    const float deep = ((float)rank + 1 + scatter(soldier, POST_DEPTH) / 2) * fight->roles.height_m;
    const float wide = ((float)file + scatter(soldier, POST_WIDTH) / 2) * fight->roles.height_m;
    return army_of(soldier) == 0 ? (trp_vec3){deep, 0, wide} : (trp_vec3){wide, 0, deep};
}

static float towards_enemy(uint32_t soldier)
{
    return army_of(soldier) == 0 ? -TURN / 8 : 3 * TURN / 8;
}

static void choose_order(battle *fight, uint32_t soldier, float *speed, trp_steering *steering)
{
    const battle_roles *roles = &fight->roles;
    const uint8_t homeward = fight->orders.homeward[soldier];
    const float way = homeward ? (float)homeward * TURN / 255 : towards_enemy(soldier);
    *speed = roles->walk_speed + (roles->run_speed - roles->walk_speed) * chance(fight);
    *steering =
        (trp_steering){way + 1.2F * (chance(fight) - 0.5F), TURN_RATE,
                       roles->travels ? TRP_DRIVE_ROOT_MOTION : TRP_DRIVE_VELOCITY, 0, roles->travels ? 0 : *speed};
}

/* Puts some soldiers at their posts, sets them going, and gives each something of its own to look at. */
static trp_status muster(battle *fight, trp_characters who, trp_error *err)
{
    const soldiers *troops = &fight->troops;
    trp_placement placements[MUSTERED_AT_ONCE];
    trp_steering steerings[MUSTERED_AT_ONCE];
    trp_vec3 targets[MUSTERED_AT_ONCE];
    float speeds[MUSTERED_AT_ONCE];
    const float height_m = fight->roles.height_m;
    for (uint32_t i = 0; i < who.count; i++) {
        choose_order(fight, who.first + i, &speeds[i], &steerings[i]);
        const trp_vec3 post = post_of(fight, who.first + i);
        const float bearing = towards_enemy(who.first + i) + chance(fight) - 0.5F;
        const float x = post.x + SIGHT * height_m * sinf(bearing), z = post.z + SIGHT * height_m * cosf(bearing);
        placements[i] = (trp_placement){post, steerings[i].heading, 0.95F + 0.1F * chance(fight)};
        targets[i] = (trp_vec3){x, battle_ground_height(fight, x, z) + 0.8F * height_m, z};
    }
    const trp_modify_desc *look = TRP_DESC(trp_modify_desc, .modifier = troops->look, .values = targets);
    const bool failed = trp_animator_place(troops->animator, who, placements, err) ||
                        trp_animator_steer(troops->animator, who, steerings, err) ||
                        trp_animator_set_parameters(troops->animator, who, troops->speed, speeds, err) ||
                        trp_animator_modify(troops->animator, who, look, 1, err);
    return failed ? err->status : TRP_OK;
}

static trp_status make_room_for_orders(battle_orders *orders, uint32_t count, trp_error *err)
{
    const size_t most = (size_t)(count * STEERED_PER_SECOND * LONGEST_BATTLE_STEP_S) + 2;
    *orders = (battle_orders){.steered = calloc(most, sizeof *orders->steered),
                              .attackers = calloc(most, sizeof *orders->attackers),
                              .speeds = calloc(most, sizeof *orders->speeds),
                              .triggers = calloc(most, sizeof *orders->triggers),
                              .steerings = calloc(most, sizeof *orders->steerings),
                              .homeward = calloc(count, sizeof *orders->homeward)};
    if (!orders->steered || !orders->attackers || !orders->speeds || !orders->triggers || !orders->steerings ||
        !orders->homeward)
        return out_of_memory(err);
    for (size_t i = 0; i < most; i++)
        orders->triggers[i] = 1;
    return TRP_OK;
}

trp_status battle_open(battle *fight, const battle_assets *assets, uint32_t count, const trp_scheduler *scheduler,
                       trp_error *err)
{
    *fight = (battle){0};
    if (cast_roles(assets->body, &fight->roles, err))
        return err->status;
    fight->side_m = (sqrtf((float)count) + 1) * fight->roles.height_m;
    bool failed = soldiers_open(&fight->troops, assets, &fight->roles, count, scheduler, err) ||
                  raise_hills(fight, err) || make_room_for_orders(&fight->orders, count, err);
    for (uint32_t first = 0; first < count && !failed; first += MUSTERED_AT_ONCE) {
        const uint32_t some = count - first < MUSTERED_AT_ONCE ? count - first : MUSTERED_AT_ONCE;
        failed = muster(fight, (trp_characters){.first = first, .count = some}, err);
    }
    return failed ? err->status : TRP_OK;
}

void battle_close(battle *fight)
{
    const battle_orders *orders = &fight->orders;
    soldiers_close(&fight->troops);
    free(orders->steered);
    free(orders->attackers);
    free(orders->speeds);
    free(orders->triggers);
    free(orders->steerings);
    free(orders->homeward);
    free((void *)fight->ground.heights);
    *fight = (battle){0};
}

/* The game knows where a soldier is only from having asked, which it does of each in turn. */
static void note_strays(battle *fight)
{
    battle_orders *orders = &fight->orders;
    for (uint32_t i = 0; i < orders->asked_count; i++) {
        const trp_vec3 post = post_of(fight, orders->asked[i]), at = orders->answers[i].position;
        const float turns = atan2f(post.x - at.x, post.z - at.z) / TURN;
        const bool strayed = hypotf(post.x - at.x, post.z - at.z) > LEASH * fight->roles.height_m;
        orders->homeward[orders->asked[i]] = strayed ? (uint8_t)(1 + (turns - floorf(turns)) * 254) : 0;
    }
    const uint32_t count = fight->troops.count;
    orders->asked_count = count < QUERIES ? count : QUERIES;
    /* A stride that is prime visits everyone once a round, in no order that a cache could use. */
    for (uint32_t i = 0; i < orders->asked_count; i++)
        orders->asked[i] = (uint32_t)((uint64_t)orders->next_asked++ * 2654435761U % count);
}

static uint32_t take_whole(double *due, double more)
{
    *due += more;
    const uint32_t whole = (uint32_t)*due;
    *due -= whole;
    return whole;
}

void battle_choose_orders(battle *fight, double step_s)
{
    battle_orders *orders = &fight->orders;
    note_strays(fight);
    orders->steered_count = take_whole(&orders->steered_due, fight->troops.count * STEERED_PER_SECOND * step_s);
    for (uint32_t i = 0; i < orders->steered_count; i++) {
        orders->steered[i] = anyone(fight);
        choose_order(fight, orders->steered[i], &orders->speeds[i], &orders->steerings[i]);
    }
    orders->attacker_count = take_whole(&orders->attackers_due, fight->troops.count * ATTACKERS_PER_SECOND * step_s);
    for (uint32_t i = 0; i < orders->attacker_count; i++)
        orders->attackers[i] = anyone(fight);
}

trp_status battle_give_orders(battle *fight, trp_error *err)
{
    const soldiers *troops = &fight->troops;
    const battle_orders *orders = &fight->orders;
    const trp_characters steered = {orders->steered, .count = orders->steered_count};
    const trp_characters attackers = {orders->attackers, .count = orders->attacker_count};
    const bool failed = trp_animator_set_parameters(troops->animator, steered, troops->speed, orders->speeds, err) ||
                        trp_animator_steer(troops->animator, steered, orders->steerings, err) ||
                        trp_animator_set_parameters(troops->animator, attackers, troops->attack, orders->triggers, err);
    return failed ? err->status : TRP_OK;
}

trp_status battle_read_events(battle *fight, trp_error *err)
{
    for (const trp_event *event; (event = trp_animator_next_event(fight->troops.animator));) {
        if (event->kind == TRP_EVENT_LOST)
            return fail_with(err, TRP_ERR_LIMIT, "the clips fire more events than the battle has room for");
        const bool is_hit = event->clip == fight->roles.attack && strcmp(event->name, fight->roles.hit) == 0;
        fight->hits += is_hit;
        fight->footsteps += !is_hit;
    }
    return TRP_OK;
}

trp_status battle_ask_positions(battle *fight, trp_error *err)
{
    battle_orders *orders = &fight->orders;
    const trp_characters asked = {orders->asked, .count = orders->asked_count};
    return trp_animator_get_placements(fight->troops.animator, asked, orders->answers, err);
}

trp_status battle_step(battle *fight, double step_s, trp_error *err)
{
    const uint32_t parts = (uint32_t)ceil(step_s / LONGEST_BATTLE_STEP_S);
    for (uint32_t part = 0; part < parts; part++) {
        battle_choose_orders(fight, step_s / parts);
        if (battle_give_orders(fight, err) ||
            trp_animator_advance(fight->troops.animator, trp_ticks_from_seconds(step_s / parts), err) ||
            battle_read_events(fight, err) || battle_ask_positions(fight, err))
            return err->status;
    }
    return TRP_OK;
}
