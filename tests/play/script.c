#include "play/script.h"

enum {
    GAITS = 1,
    GROUND = 2, /* only where there are three slots */
    MACHINE = 1
};

trp_asset *script_asset(void)
{
    trp_asset *asset = stage_asset();
    const char *const names[] = {"start", "early", "middle", "end"};
    const float shares[] = {0, 0.1F, 0.5F, 1};
    for (uint32_t clip = 0; clip < CLIP_COUNT; clip++) {
        for (uint32_t i = 0; i < TRP_COUNT_OF(names); i++)
            assert_ok(
                trp_asset_add_event(asset, clip, names[i], shares[i] * (float)asset->clips[clip].info.duration_s, ERR));
    }
    return asset;
}

static void give_travel(trp_asset *asset, uint32_t clip, float length_m, float surge_m)
{
    const uint32_t count = surge_m != 0 ? 31 : 2;
    trp_motion_key *keys = TRP_NEW(&asset->arena, trp_motion_key, count);
    require(keys, "out of memory");
    for (uint32_t i = 0; i < count; i++) {
        const float share = (float)i / (float)(count - 1), wave = surge_m * sinf(2 * (float)TRP_PI * share);
        keys[i] =
            (trp_motion_key){0.1F * share + wave, length_m * share + surge_m * sinf(4 * (float)TRP_PI * share), 0};
    }
    asset->clips[clip].motion = keys;
    asset->clips[clip].motion_count = count;
}

trp_asset *travelling_asset(travel_kind kind)
{
    trp_asset *asset = script_asset();
    const float surge_m = kind == TRAVELS_EVENLY ? 0 : 0.02F;
    give_travel(asset, WALK, 1.5F, surge_m);
    give_travel(asset, RUN, 2, surge_m);
    if (kind == TRAVELS_EVENLY)
        assert_ok(trp_asset_set_footfalls(asset, RUN, (const float[]){0.3F, 0.05F}, 2, ERR));
    else
        give_travel(asset, RELOAD, 0.5F, surge_m);
    if (kind != TRAVELS_AND_TURNS)
        asset->clips[TURN].motion_count = 0;
    return asset;
}

static void add_machine(const stage *s)
{
    const trp_parameter parameters[] = {
        {.name = "speed"}, {.name = "pace", .initial = 1}, {.name = "go", .kind = TRP_PARAMETER_TRIGGER}};
    const trp_state states[] = {{.name = "move", .space = GAITS, .x = "speed", .speed_parameter = "pace"},
                                {.name = "reload", .clip = "reload", .mode = TRP_PLAY_CLAMP, .speed = 3},
                                {.name = "turn", .clip = "turn", .mode = TRP_PLAY_PING_PONG, .speed_parameter = "pace"},
                                {.name = "none"}};
    const trp_transition transitions[] = {
        {.to = "reload",
         .when = {{.parameter = "go"}},
         .flags = TRP_TRANSITION_UNINTERRUPTIBLE | TRP_TRANSITION_RESTART},
        {.from = "reload", .to = "turn", .exit_time = 1, .fade_s = 0.7F},
        {.from = "turn", .to = "move", .exit_time = 0.4F, .play_flags = TRP_PLAY_KEEP_PHASE, .fade_s = 0.5F},
        {.from = "move", .to = "turn", .when = {{"speed", TRP_IS_ABOVE, 3}}, .exit_time = 0.5F},
        {.from = "move", .to = "none", .when = {{"speed", TRP_IS_BELOW, 0}}},
        {.from = "none", .to = "move", .when = {{"speed", TRP_IS_ABOVE, 0}}}};
    trp_machine machine;
    assert_ok(trp_animator_add_machine(s->animator,
                                       TRP_DESC(trp_machine_desc, .parameters = parameters,
                                                .parameter_count = TRP_COUNT_OF(parameters), .states = states,
                                                .state_count = TRP_COUNT_OF(states), .transitions = transitions,
                                                .transition_count = TRP_COUNT_OF(transitions)),
                                       &machine, ERR));
}

stage script_stage(trp_asset *asset, uint32_t slots_per_layer, const trp_allocator *allocator)
{
    return script_stage_with(
        asset, (trp_animator_desc){.character_count = 2, .slots_per_layer = slots_per_layer, .allocator = allocator});
}

stage script_stage_with(trp_asset *asset, trp_animator_desc desc)
{
    const trp_blend_point ground[] = {{.clip = "idle"},
                                      {.clip = "walk", .x = 2},
                                      {.clip = "run", .x = 4, .y = 1},
                                      {.clip = "turn", .y = 4},
                                      {.clip = "reload", .x = 3, .y = 3}};
    stage s = {asset, NULL};
    desc.struct_size = sizeof desc;
    assert_ok(trp_animator_create(asset, &desc, &s.animator, ERR));
    add_upper_body(&s);
    add_gaits(&s, TRP_SYNC_FOOTFALLS);
    add_space(&s, ground, desc.slots_per_layer != 2 ? TRP_COUNT_OF(ground) : 2, TRP_SYNC_TIME);
    add_machine(&s);
    assert_ok(trp_animator_watch(s.animator, 0, TRP_DESC(trp_watch_desc, .queue_size = 1024), ERR));
    return s;
}

static bool one_in(rng *r, uint32_t chances)
{
    return random_below(r, chances) == 0;
}

static void random_play(rng *r, const stage *s, uint32_t layer, trp_play_flags flags)
{
    trp_play_desc desc = {.struct_size = sizeof desc, .layer = layer, .flags = flags};
    desc.space = one_in(r, 3) ? GAITS + random_below(r, 2) : 0;
    desc.clip = random_below(r, flags ? CLIP_COUNT : STILL);
    desc.mode = desc.space == GAITS ? TRP_PLAY_LOOP : random_below(r, 3);
    desc.flags |= !desc.space && one_in(r, 4) ? TRP_PLAY_ONCE : 0;
    desc.flags |= one_in(r, 4) ? TRP_PLAY_KEEP_PHASE : 0;
    desc.flags |= one_in(r, 12) ? TRP_PLAY_PAUSED : 0;
    desc.speed = random_between(r, -2, 3);
    desc.fade_s = random_between(r, 0.05F, 1);
    desc.start_s = one_in(r, 2) ? random_between(r, 0, 2) : 0;
    desc.x = random_between(r, -1, 5);
    desc.y = random_between(r, -1, 5);
    assert_ok(trp_animator_play(s->animator, 0, &desc, ERR));
}

static void steer(rng *r, const stage *s, uint32_t layer)
{
    const float x = random_between(r, -1, 5), y = random_between(r, -1, 5);
    if (layer_status(s, layer).space)
        assert_ok(trp_animator_set_blend_point(s->animator, 0, layer, x, y, ERR));
    if (one_in(r, 2))
        assert_ok(trp_animator_set_parameter(s->animator, 0, "speed", x, ERR));
    if (one_in(r, 6))
        assert_ok(trp_animator_set_parameter(s->animator, 0, "pace", y - 1, ERR));
    if (one_in(r, 6))
        assert_ok(trp_animator_set_parameter(s->animator, 0, "go", 1, ERR));
}

void smooth_call(rng *r, const stage *s)
{
    const uint32_t layer = random_below(r, 2), choice = random_below(r, 24);
    const float fade_s = random_between(r, 0.05F, 0.5F), share = random_between(r, 0, 1);
    if (choice < 7)
        random_play(r, s, layer, 0);
    else if (choice < 16)
        steer(r, s, layer);
    else if (choice < 18)
        assert_ok(trp_animator_start_machine(s->animator, 0, layer, MACHINE, fade_s, ERR));
    else if (choice == 18)
        assert_ok(trp_animator_stop(s->animator, 0, layer, fade_s, ERR));
    else if (choice == 19)
        assert_ok(trp_animator_set_speed(s->animator, 0, layer, 5 * share - 2, ERR));
    else if (choice == 20)
        assert_ok(trp_animator_set_paused(s->animator, 0, layer, share < 0.4F, ERR));
    else if (choice == 21)
        assert_ok(trp_animator_set_weight(s->animator, 0, layer, share, fade_s, ERR));
    else
        assert_ok(trp_animator_set_active(s->animator, 0, share > 0.15F, ERR));
}

void any_call(rng *r, const stage *s)
{
    const uint32_t layer = random_below(r, 2), choice = random_below(r, 20), variant = random_below(r, 6);
    if (choice == 0)
        random_play(r, s, layer, TRP_PLAY_CUT);
    else if (choice == 1)
        assert_ok(trp_animator_seek(s->animator, 0, layer, 0.25F * (float)variant, ERR));
    else if (choice == 2)
        assert_ok(trp_animator_set_layer(
            s->animator, 0,
            TRP_DESC(trp_layer_desc, .layer = 1, .mask = variant % 2, .blend = variant / 2, .reference_s = 0.2F), ERR));
    else
        smooth_call(r, s);
}

void assert_same_recipe(const trp_recipe *a, const trp_recipe *b)
{
    assert_int_equal(a->layer_count, b->layer_count);
    for (uint32_t layer = 0; layer < a->layer_count; layer++) {
        const trp_recipe_layer *ours = &a->layers[layer], *theirs = &b->layers[layer];
        require(ours->weight == theirs->weight && ours->blend == theirs->blend && !ours->mask == !theirs->mask &&
                    ours->sample_count == theirs->sample_count,
                "layer %u differs", layer);
        for (uint32_t i = 0; i < ours->sample_count; i++) {
            const trp_recipe_sample *p = &ours->samples[i], *q = &theirs->samples[i];
            require(p->clip == q->clip && p->phase == q->phase && p->mix == q->mix && p->reference == q->reference &&
                        p->reference_phase == q->reference_phase,
                    "sample %u of layer %u differs", i, layer);
        }
    }
}

void assert_same_playback(const stage *a, const stage *b)
{
    trp_recipe ours, theirs;
    trp_animator_recipe(a->animator, 0, &ours);
    trp_animator_recipe(b->animator, 0, &theirs);
    assert_same_recipe(&ours, &theirs);
}

uint32_t assert_same_events(const stage *a, const stage *b)
{
    for (uint32_t count = 0;; count++) {
        const trp_event *ours = trp_animator_poll_event(a->animator, 0),
                        *theirs = trp_animator_poll_event(b->animator, 0);
        if (!ours && !theirs)
            return count;
        require(ours && theirs, "one has an event more");
        require(ours->kind != TRP_EVENT_LOST, "the queue overflowed");
        assert_string_equal(ours->name, theirs->name);
        require(ours->kind == theirs->kind && ours->age == theirs->age && ours->layer == theirs->layer &&
                    ours->clip == theirs->clip && ours->state == theirs->state,
                "event '%s' differs", ours->name);
    }
}
