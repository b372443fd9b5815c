#include "swordsman.h"

#include "common/common.h"
#include "level.h"

static const float WALK_SPEED = 1.4F, RUN_SPEED = 3.6F, SWORD_REACH_M = 1.15F, LONGEST_LUNGE_M = 4.5F;

/* The names of his states, for each hand. */
static const char *const MOVE[] = {"move", "move_l"}, *const LUNGE[] = {"lunge", "lunge_l"};
static const char *const COMBO[][2] = {
    {"forehand", "forehand_l"}, {"backhand", "backhand_l"}, {"overhead", "overhead_l"}};

bool swordsman_is_free(const swordsman *self)
{
    trp_layer_status layer = {.struct_size = sizeof layer};
    return trp_animator_get_layer(self->animator, 0, 0, &layer, NULL) == TRP_OK && layer.space != 0 &&
           !self->now.is_down;
}

/* A sword's length from the dummy and facing it, or straight ahead if that is too far. */
static trp_placement lunge_goal(trp_placement from)
{
    const float distance = distance_between(from.position, DUMMY);
    const bool reaches = distance < LONGEST_LUNGE_M;
    from.heading = reaches ? atan2f(DUMMY.x - from.position.x, DUMMY.z - from.position.z) : from.heading;
    const trp_mat34 facing = trp_matrix_from_placement(from);
    from.position = placed(&facing, (trp_vec3){0, 0, reaches ? distance - SWORD_REACH_M : 2});
    from.position.y = level_height(from.position);
    return from;
}

static trp_status obey(swordsman *self, commands input, float step_s, trp_error *err)
{
    swordsman_state *now = &self->now;
    const bool is_free = swordsman_is_free(self);
    now->speed = move_towards(now->speed,
                              !input.forward || !is_free ? 0
                              : input.run                ? RUN_SPEED
                                                         : WALK_SPEED,
                              7 * step_s);
    now->place.heading += is_free ? input.turn * 2.5F * step_s : 0;
    now->hand ^= is_free && input.change_hands;
    now->combo = is_free ? 0 : now->combo;
    now->wants_attack = input.attack || (now->wants_attack && !is_free);
    TRY(trp_animator_set_parameter(self->animator, 0, "speed", now->speed, err));
    TRY(trp_animator_set_parameter(self->animator, 0, "left", (float)now->hand, err));

    if (is_free && input.change_hands)
        return trp_animator_set_state(self->animator, 0, 0, MOVE[now->hand], 0.25F, err);
    if (is_free && input.lunge) {
        now->goal = lunge_goal(now->place);
        return trp_animator_set_state(self->animator, 0, 0, LUNGE[now->hand], 0.12F, err);
    }
    if (!now->wants_attack || !(is_free || trp_animator_open_window(self->animator, 0, "cancel", 0)))
        return TRP_OK;
    now->wants_attack = false;
    return trp_animator_set_state(self->animator, 0, 0, COMBO[now->combo++ % COUNT_OF(COMBO)][now->hand], 0.1F, err);
}

static bool find_ground(void *user, trp_vec3 point, float *height, trp_vec3 *normal)
{
    (void)user, (void)normal;
    *height = level_height(point);
    return true;
}

static trp_status take_pose(swordsman *self, trp_ticks step, trp_error *err)
{
    float lying, floor = level_height(self->now.place.position);
    TRY(trp_animator_get_curve(self->animator, 0, "lying", &lying, err));
    TRY(trp_animator_get_curve(self->animator, 0, "gleam", &self->gleam, err));
    TRY(trp_pose_evaluate(self->pose, self->animator, 0, err));
    TRY(trp_pose_plant_feet(self->pose,
                            TRP_DESC(trp_feet_desc, .animator = self->animator, .placement = &self->placement,
                                     .ground = find_ground, .step = step),
                            self->now.is_down ? 0 : 1 - lying, err));
    TRY(trp_pose_swing(self->pose,
                       TRP_DESC(trp_swing_desc, .placement = &self->placement, .floor = &floor, .step = step), 1, err));
    const trp_transform grip = {{self->now.hand ? -0.028F : 0.028F, -0.078F, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    return trp_pose_socket(
        self->pose,
        TRP_DESC(trp_socket_desc, .joint = self->hands[self->now.hand], .offset = &grip, .placement = &self->placement),
        &self->sword, err);
}

/* Each blow can hurt once, while its window is open. */
static void strike(swordsman *self)
{
    for (const trp_event *event; (event = trp_animator_poll_event(self->animator, 0));) {
        self->now.has_hit = self->now.has_hit && event->kind != TRP_EVENT_STATE;
        if (self->on_event)
            self->on_event(self->user, event);
    }
    const trp_window *blow = trp_animator_open_window(self->animator, 0, "hit", 0);
    for (int part = 1; blow && !self->now.has_hit && part <= 4; part++) {
        const trp_vec3 edge = placed(&self->sword, (trp_vec3){0, 0, BLADE_M * (float)part / 4});
        if (hypotf(edge.x - DUMMY.x, edge.z - DUMMY.z) < 0.45F && edge.y < 1.9F) {
            self->now.damage += blow->value;
            self->now.hit_s = self->now.age_s;
            self->now.has_hit = true;
        }
    }
}

trp_status swordsman_step(swordsman *self, commands input, float step_s, trp_error *err)
{
    const trp_ticks step = trp_ticks_from_seconds(step_s);
    trp_placement *place = &self->now.place;
    self->now.age_s += step_s;
    TRY(obey(self, input, step_s, err));
    TRY(trp_animator_advance(self->animator, step, err));
    TRY(trp_animator_travel(self->animator, 0, TRP_DESC(trp_warp_desc, .window = "leap", .target = &self->now.goal),
                            place, err));
    if (!self->now.is_down)
        place->position.y = move_towards(place->position.y, level_height(place->position), 1.5F * step_s);
    self->placement = trp_matrix_from_placement(*place);
    TRY(take_pose(self, step, err));
    strike(self);
    return TRP_OK;
}
