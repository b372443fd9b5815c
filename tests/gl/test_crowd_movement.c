/* A crowd draws its characters where its animator says that they are. */
#include <troupe/crowd.h>

#include "gl/support/either_api.h"
#include "play/script.h"

enum {
    COUNT = 700, /* three pages of the smallest storage block */
    SIDE = 9
};

typedef struct field {
    headless *context;
    stage s;
    trp_gl *gl;
    trp_crowd *crowd;
} field;

static field open_field(travel_kind kind, uint64_t max_block_bytes)
{
    field f = {.s = script_stage_with(travelling_asset(kind), (trp_animator_desc){.character_count = COUNT})};
    assert_ok(headless_create_on(test_backend(), 16, 16, &f.context, ERR));
    assert_ok(graphics->create_gpu(
        TRP_DESC(trp_gl_desc, .get_function = headless_get_function, .max_block_bytes = max_block_bytes), &f.gl, ERR));
    assert_ok(trp_crowd_create(f.gl, f.s.animator, NULL, &f.crowd, ERR));
    return f;
}

static void close_field(const field *f)
{
    trp_crowd_destroy(f->crowd);
    assert_int_equal(trp_gl_memory_bytes(f->gl), 0);
    graphics->destroy_gpu(f->gl);
    headless_destroy(f->context);
    stage_close(&f->s);
}

/* Gives the bytes that the draw uploaded. */
static uint64_t assert_drawn_in_place(const field *f)
{
    static trp_mat34 drawn[COUNT];
    const trp_camera camera = trp_camera_perspective((trp_vec3){0, 1e4F, 0}, (trp_vec3){0, 2e4F, 0}, 1, 1, 1, 2);
    trp_crowd_stats stats = {.struct_size = sizeof stats};
    assert_ok(
        graphics_draw_crowd(f->crowd, TRP_DESC(trp_draw_desc, .camera = &camera, .flags = TRP_DRAW_DEPTH_ONLY), ERR));
    assert_ok(trp_crowd_get_stats(f->crowd, &stats, ERR));
    read_named_buffer(f->gl, trp_crowd_placement_buffer(f->crowd), sizeof drawn, drawn);
    assert_no_graphics_error();
    for (uint32_t i = 0; i < COUNT; i++) {
        trp_mat34 said;
        assert_ok(trp_crowd_get_placement(f->crowd, i, &said, ERR));
        for (uint32_t j = 0; j < 12; j++) {
            const float apart = fabsf(drawn[i].m[j / 4][j % 4] - said.m[j / 4][j % 4]);
            require(apart < 1e-3F, "character %u, number %u of its matrix: %g apart", i, j, apart);
        }
    }
    return stats.uploaded_bytes;
}

/* Scripts act on character 0, which hands what it plays to another. That one keeps its own place. */
static void order_someone(rng *r, const field *f)
{
    const trp_characters who = {.first = 1 + random_below(r, COUNT - 1), .count = 1};
    uint8_t bytes[8192];
    trp_placement kept;
    any_call(r, &f->s);
    assert_ok(trp_animator_get_placements(f->s.animator, who, &kept, ERR));
    assert_ok(trp_animator_save(f->s.animator, 0, bytes, sizeof bytes, ERR));
    assert_ok(trp_animator_restore(f->s.animator, who.first, bytes, sizeof bytes, ERR));
    kept.scale = random_between(r, 0.5F, 1.5F);
    assert_ok(trp_animator_place(f->s.animator, who, &kept, ERR));
    const bool by_velocity = random_below(r, 8) == 0;
    const trp_steering steering = {random_between(r, -4, 4), fmaxf(random_between(r, -1, 4), 0), by_velocity,
                                   by_velocity ? 1 : 0, by_velocity ? -2 : 0};
    assert_ok(trp_animator_steer(f->s.animator, who, &steering, ERR));
}

TEST(after_a_minute_of_random_orders_each_is_drawn_where_the_cpu_says)
{
    for (travel_kind kind = 0; kind < TRAVEL_KINDS; kind++) {
        const field f = open_field(kind, kind == TRAVELS_EVENLY ? 65536 : 0);
        rng r = {kind};
        float heights[SIDE * SIDE];
        for (uint32_t i = 0; i < SIDE * SIDE; i++)
            heights[i] = random_between(&r, -5, 5);
        assert_ok(
            trp_animator_set_ground(f.s.animator, TRP_DESC(trp_ground_desc, SIDE, SIDE, 10, -40, -30, heights), ERR));
        for (uint32_t frame = 0; frame < 1800; frame++) {
            order_someone(&r, &f);
            advance(&f.s, 1 / 30.0);
            if (frame % 100 == 99)
                assert_drawn_in_place(&f);
        }
        close_field(&f);
    }
}

TEST(whoever_is_not_steered_moves_on_with_no_upload)
{
    const field f = open_field(TRAVELS_UNEVENLY, 0);
    PLAY(&f.s, .space = 1, .x = 3);
    assert_ok(trp_animator_steer(f.s.animator, (trp_characters){.count = 1}, &(trp_steering){2, .turn_rate = 2}, ERR));
    assert_drawn_in_place(&f);
    for (uint32_t i = 0; i < 8; i++) {
        advance(&f.s, 0.05 * (1 << i));
        assert_int_equal(assert_drawn_in_place(&f), 0);
    }
    trp_mat34 placement;
    assert_ok(trp_crowd_get_placement(f.crowd, 0, &placement, ERR));
    assert_true(placement.m[0][3] > 20);
    close_field(&f);
}

TEST(a_character_is_placed_by_whichever_call_came_last)
{
    const field f = open_field(TRAVELS_EVENLY, 0);
    static trp_placement all[COUNT];
    for (uint32_t i = 0; i < COUNT; i++)
        all[i] = (trp_placement){{(float)i, 1, 2}, (float)i / 10, 0};
    assert_ok(trp_animator_place(f.s.animator, (trp_characters){.first = 3, .count = COUNT - 3}, all, ERR));
    assert_drawn_in_place(&f);
    assert_ok(trp_animator_place(f.s.animator, (trp_characters){.count = COUNT}, all, ERR));
    assert_int_equal(assert_drawn_in_place(&f), sizeof all);

    const trp_mat34 lying = {{{1, 0, 0, 9}, {0, 0, -1, 0}, {0, 1, 0, 0}}};
    trp_mat34 said;
    assert_ok(trp_crowd_place(f.crowd, 5, 1, &lying, ERR));
    assert_ok(trp_crowd_get_placement(f.crowd, 5, &said, ERR));
    assert_memory_equal(&said, &lying, sizeof said);
    assert_drawn_in_place(&f);

    /* A snapshot of one that the animator does not place takes the other back to its matrix. */
    uint8_t bytes[8192];
    assert_ok(trp_animator_save(f.s.animator, 5, bytes, sizeof bytes, ERR));
    assert_ok(trp_animator_place(f.s.animator, (trp_characters){.first = 5, .count = 1}, all, ERR));
    assert_drawn_in_place(&f);
    assert_ok(trp_animator_restore(f.s.animator, 5, bytes, sizeof bytes, ERR));
    assert_drawn_in_place(&f);
    close_field(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_a_minute_of_random_orders_each_is_drawn_where_the_cpu_says),
        cmocka_unit_test(whoever_is_not_steered_moves_on_with_no_upload),
        cmocka_unit_test(a_character_is_placed_by_whichever_call_came_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
