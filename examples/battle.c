/* A small battle. Soldiers travel by their own clips and tell the game of each footstep and hit, and the game touches
 * only the few that it gives an order to. CLIP is the attack, which is one stride long.
 *
 *   troupe bake mannequin.glb --attach rifle=hand_r --root-motion -o soldier.troupe \
 *       --event march@0=step --event march@0.5=step --event charge@0=step --event charge@0.35=step \
 *       --event strike@0=step --event strike@0.5=step --event strike@0.55=hit
 *   battle soldier.troupe strike */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <troupe/crowd.h>
#include <troupe/troupe.h>

#include "common/gl_window.h"

enum {
    SIDE = 20,
    SOLDIERS = SIDE * SIDE,
    ORDERS = SOLDIERS / 100 /* each frame */
};

static const float WALK_M_PER_S = 1.4F, RUN_M_PER_S = 4, REACH_M = 6;

static trp_machine add_soldier_machine(trp_animator *animator, const char *attack)
{
    trp_error err;
    const trp_blend_point gaits[] = {{.clip = "march", .x = WALK_M_PER_S}, {.clip = "charge", .x = RUN_M_PER_S}};
    trp_space space;
    check(trp_animator_add_space(animator, TRP_DESC(trp_space_desc, .points = gaits, .point_count = 2), &space, &err),
          &err);

    const trp_parameter parameters[] = {{.name = "speed"}, {.name = "attack"}};
    const trp_state states[] = {{.name = "move", .space = space, .x = "speed"}, {.name = "attack", .clip = attack}};
    /* The attack comes and goes in step, as a heel lands, which keeps feet from sliding. */
    const trp_transition transitions[] = {
        {"move",
         "attack",
         {{.parameter = "attack"}},
         .exit_time = 0.9F,
         .fade_s = 0.2F,
         .play_flags = TRP_PLAY_KEEP_PHASE},
        {"attack", "move", .exit_time = 0.85F, .fade_s = 0.2F, .play_flags = TRP_PLAY_KEEP_PHASE}};
    trp_machine machine;
    check(trp_animator_add_machine(animator,
                                   TRP_DESC(trp_machine_desc, .parameters = parameters, .parameter_count = 2,
                                            .states = states, .state_count = 2, .transitions = transitions,
                                            .transition_count = 2),
                                   &machine, &err),
          &err);
    return machine;
}

/* Two armies face each other across the middle, the red on the left. */
static void muster(trp_animator *animator, trp_crowd *crowd, trp_machine machine)
{
    trp_error err;
    for (uint32_t i = 0; i < SOLDIERS; i++) {
        const bool red = i % SIDE < SIDE / 2;
        const uint32_t rank = i / SIDE;
        const trp_placement post = {{1.5F * (float)(i % SIDE) - (red ? 17.0F : 11.5F), 0, -1.5F * (float)rank},
                                    .heading = red ? 1.57F : -1.57F};
        const trp_characters one = {.first = i, .count = 1};
        check(trp_animator_start_machine(animator, i, 0, machine, 0, &err), &err);
        check(trp_animator_seek(animator, i, 0, fmodf((float)i * 0.618F, 1), &err), &err);
        check(trp_animator_place(animator, one, &post, &err), &err);
        check(trp_animator_steer(animator, one, &(trp_steering){.heading = post.heading}, &err), &err);
        check(trp_crowd_set_tint(crowd, i, red ? (trp_vec3){1, 0.15F, 0.1F} : (trp_vec3){0.1F, 0.3F, 1}, &err), &err);
    }
}

/* The next few soldiers turn towards the middle: at a run if they are far from it, and attacking if they are near. */
static void give_orders(trp_animator *animator, uint32_t frame)
{
    const trp_characters who = {.first = frame * ORDERS % SOLDIERS, .count = ORDERS};
    trp_placement places[ORDERS];
    trp_steering steerings[ORDERS];
    float speeds[ORDERS], attacks[ORDERS];
    trp_error err;
    check(trp_animator_get_placements(animator, who, places, &err), &err);
    for (uint32_t i = 0; i < ORDERS; i++) {
        const float away_m = fabsf(places[i].position.x);
        steerings[i] = (trp_steering){.heading = copysignf(1.57F, -places[i].position.x), .turn_rate = 3};
        speeds[i] = away_m / 2;
        attacks[i] = away_m < REACH_M ? 1 : 0;
    }
    check(trp_animator_steer(animator, who, steerings, &err), &err);
    check(trp_animator_set_parameters(animator, who, trp_animator_find_parameter(animator, "speed"), speeds, &err),
          &err);
    check(trp_animator_set_parameters(animator, who, trp_animator_find_parameter(animator, "attack"), attacks, &err),
          &err);
}

int main(int argc, char **argv)
{
    const example_options options = read_options(argc, argv);
    gl_window window = open_window("A small battle", 4, 3, options);
    glClearColor(0.4F, 0.45F, 0.35F, 1);

    trp_error err;
    trp_asset *asset;
    trp_animator *animator;
    trp_gl *gl;
    trp_crowd *crowd;
    check(trp_asset_load(options.path, NULL, &asset, &err), &err);
    check(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = SOLDIERS), &animator, &err), &err);
    check(trp_gl_create(TRP_DESC(trp_gl_desc, .get_function = glfwGetProcAddress), &gl, &err), &err);
    check(trp_crowd_create(gl, animator, NULL, &crowd, &err), &err);
    muster(animator, crowd, add_soldier_machine(animator, options.clip));
    check(trp_animator_listen(animator, TRP_DESC(trp_listen_desc, .kinds = 1 << TRP_EVENT_NAMED), &err), &err);

    uint32_t steps = 0, hits = 0;
    for (uint32_t frame = 0; next_frame(&window); frame++) {
        give_orders(animator, frame);
        check(trp_animator_advance(animator, window.step, &err), &err);
        for (const trp_event *event; (event = trp_animator_next_event(animator));) {
            steps += strcmp(event->name, "step") == 0; /* a game would play a sound at event->character */
            hits += strcmp(event->name, "hit") == 0;
        }
        const trp_camera camera =
            trp_camera_perspective((trp_vec3){0, 9, 14}, (trp_vec3){0, 0, -8}, 0.9F, window.aspect, 0.5F, 0);
        check(trp_crowd_draw(crowd, TRP_DESC(trp_draw_desc, .camera = &camera), &err), &err);
    }
    printf("%u footsteps, %u hits\n", steps, hits);

    trp_crowd_destroy(crowd);
    trp_gl_destroy(gl);
    close_window(&window);
    trp_animator_destroy(animator);
    trp_asset_destroy(asset);
    return 0;
}
