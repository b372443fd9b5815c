/* The GPU shows the right cell and the right frame at every tick. */
#include "gl/support/sprite_rig.h"
#include "support/random.h"

enum {
    CELL = 4,
    FRAMES_PER_SECOND = 24,
    FRAME_TICKS = TRP_TICKS_PER_SECOND / FRAMES_PER_SECOND
};

typedef struct grid {
    uint32_t columns, rows;
} grid;

static const grid GRIDS[] = {{4, 4}, {2, 3}, {5, 7}};

static void set_flipbook(const sprite_rig *rig, uint32_t texture, trp_flipbook_desc desc, trp_flipbook *book)
{
    desc.struct_size = sizeof desc;
    assert_ok(trp_flipbook_init(&desc, book, ERR));
    assert_ok(trp_sprite_batch_set_flipbook(rig->batch, 0, texture, book, ERR));
}

/* Every pixel of the sprite in the picture's top left corner is that cell's own. */
static void expect_cell(const sprite_rig *rig, uint32_t texture, uint32_t cell)
{
    const uint32_t left = cell % GRIDS[texture].columns * CELL, top = cell / GRIDS[texture].columns * CELL;
    for (uint32_t i = 0; i < CELL * CELL; i++) {
        const uint8_t expected[] = {(uint8_t)(left + i % CELL), (uint8_t)(top + i / CELL), (uint8_t)texture, 255};
        assert_memory_equal(seen_at(rig, i % CELL, i / CELL), expected, 4);
    }
    assert_int_equal(covered_pixels(&rig->seen), CELL * CELL);
}

/* On the first and the last tick of each step, for a whole loop and one step more. */
static void expect_cells(sprite_rig *rig, uint32_t texture, uint32_t first, uint32_t count, bool reversed,
                         trp_ticks from)
{
    trp_flipbook book;
    set_flipbook(rig, texture,
                 (trp_flipbook_desc){.flags = reversed ? TRP_FLIPBOOK_REVERSE : 0,
                                     .columns = GRIDS[texture].columns,
                                     .rows = GRIDS[texture].rows,
                                     .first_cell = first,
                                     .frame_count = count,
                                     .frames_per_second = FRAMES_PER_SECOND},
                 &book);
    for (int64_t step = from / FRAME_TICKS; step <= from / FRAME_TICKS + count; step++) {
        const uint32_t along = (uint32_t)(step % count);
        for (trp_ticks late = 0; late < FRAME_TICKS; late += FRAME_TICKS - 1) {
            draw_sprites(rig, (trp_sprite_draw_desc){.now = step * FRAME_TICKS + late});
            expect_cell(rig, texture, first + (reversed ? count - 1 - along : along));
        }
    }
}

static void numbered_sheets_show_the_right_cell_at_every_step(void **state)
{
    trp_sprite_builder *builder = new_builder();
    for (uint8_t i = 0; i < 3; i++)
        add_numbered_texture(builder, GRIDS[i].columns * CELL, GRIDS[i].rows * CELL, i);
    sprite_rig *rig = open_rig(*state, builder, 1);
    put_sprite(rig, 0, sprite_at(CELL / 2.0F, CELL / 2.0F, 1));
    assert_ok(trp_sprite_batch_show_flipbook(rig->batch, 0, 0, 0, ERR));
    draw_sprites(rig, (trp_sprite_draw_desc){0});
    assert_int_equal(covered_pixels(&rig->seen), 0);

    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t cells = GRIDS[i].columns * GRIDS[i].rows;
        for (trp_ticks from = 0; from <= THIRTY_DAYS; from += THIRTY_DAYS) {
            expect_cells(rig, i, 0, cells, false, from);
            expect_cells(rig, i, 0, cells, true, from);
            expect_cells(rig, i, 0, cells - 2, false, from);
            expect_cells(rig, i, cells - 3, 3, true, from);
            expect_cells(rig, i, 4, 1, false, from);
        }
    }
    close_rig(rig);
}

/* Of any magnitude up to 2^bits. */
static trp_ticks random_ticks(rng *r, uint32_t bits)
{
    const uint64_t high = random_bits(r), low = random_bits(r);
    return (trp_ticks)((high << 32 | low) >> (64 - 1 - random_below(r, bits)));
}

/* Each sprite covers one pixel, in which it shows the top left texel of its cell or frame. */
static void put_in_own_pixel(const sprite_rig *rig, uint32_t index)
{
    const uint32_t row = index / STAGE_WIDTH;
    put_sprite(rig, index, sprite_at((float)(index % STAGE_WIDTH) + 0.5F, (float)row + 0.5F, 1));
}

static void random_flipbooks_agree_with_the_c_twin(void **state)
{
    const uint32_t count = 500, margin = 2, spacing = 3, width = 21, height = 29; /* 5 x 7 cells of one pixel */
    trp_sprite_builder *builder = new_builder();
    add_numbered_texture(builder, width, height, 9);
    sprite_rig *rig = open_rig(*state, builder, count);
    rng r = {1};
    trp_ticks delays[500];
    for (uint32_t i = 0; i < count; i++) {
        delays[i] = i % 2 ? random_ticks(&r, 40) : -random_ticks(&r, 61);
        put_in_own_pixel(rig, i);
        assert_ok(trp_sprite_batch_show_flipbook(rig->batch, i, 0, delays[i], ERR));
    }
    for (uint32_t round = 0; round < 96; round++) {
        trp_flipbook_desc desc = {.flags = round % 16,
                                  .mode = round % 3,
                                  .columns = 5,
                                  .rows = 7,
                                  .image_width = width,
                                  .image_height = height,
                                  .margin = margin,
                                  .spacing = spacing};
        desc.first_cell = random_below(&r, 35);
        desc.frame_count = random_below(&r, 36 - desc.first_cell);
        desc.frames_per_second = round % 5 ? random_between(&r, 0.01F, 120) : 10000;
        desc.start = random_ticks(&r, 40) - TRP_TICKS_PER_SECOND;
        trp_flipbook book;
        set_flipbook(rig, 0, desc, &book);
        const trp_ticks now = random_ticks(&r, 34) + (round / 48) * THIRTY_DAYS;
        draw_sprites(rig, (trp_sprite_draw_desc){.now = now});
        for (uint32_t i = 0; i < count; i++) {
            const trp_flipbook_cell cell = trp_flipbook_at(&book, now - delays[i]).cell;
            assert_int_equal(rig->seen.pixels[i][0], margin + cell.column * (1 + spacing));
            assert_int_equal(rig->seen.pixels[i][1], margin + cell.row * (1 + spacing));
        }
    }
    close_rig(rig);
}

enum {
    FRAMES = 40,
    CLIPS = 12,
    PLAYERS = 2500 /* more than two instances, and not a whole number of them */
};

/* Frames alternate between two textures, so every longer clip crosses them. Red is the frame's number. */
static trp_sprite_builder *random_clips(rng *r)
{
    trp_sprite_builder *builder = new_builder();
    add_numbered_texture(builder, FRAMES, 1, 0);
    add_numbered_texture(builder, FRAMES + 3, 2, 1);
    for (uint32_t i = 0; i < FRAMES; i++) {
        const double duration_s = i == FRAMES - 1 ? 20 : random_between(r, 0.001F, 0.4F);
        assert_ok(trp_sprite_builder_add_frame(builder,
                                               TRP_DESC(trp_sprite_frame_desc, .texture = i % 2, .x = i, .width = 1,
                                                        .height = 1, .duration_s = duration_s),
                                               ERR));
    }
    for (uint32_t i = 0; i < CLIPS; i++) {
        const uint32_t count = i < 3 ? i + 1 : 1 + random_below(r, FRAMES);
        const uint32_t first = i % 2 ? FRAMES - count : 0;
        assert_ok(trp_sprite_builder_add_clip(
            builder, TRP_DESC(trp_sprite_clip_desc, .first_frame = first, .frame_count = count), ERR));
    }
    return builder;
}

static void play_at_random(const sprite_rig *rig, rng *r, trp_sprite_player *player, trp_ticks now)
{
    trp_sprite_play_desc play = {.struct_size = sizeof play, .clip = random_below(r, CLIPS)};
    play.flags = TRP_SPRITE_SET_MODE | (random_below(r, 2) ? TRP_SPRITE_REVERSE : 0);
    play.mode = random_below(r, 3);
    play.repeat_count = play.mode != TRP_PLAY_CLAMP && random_below(r, 3) == 0 ? random_below(r, 5) : 0;
    play.speed = random_below(r, 2) ? 1 : random_between(r, -4, 4) * (random_below(r, 8) ? 1.0F : 30.0F);
    play.start_s = random_between(r, 0, 2);
    assert_ok(trp_sprite_play(rig->asset, player, &play, now + random_ticks(r, 30), ERR));
    trp_sprite_set_paused(player, random_below(r, 10) == 0, now + random_ticks(r, 32));
}

static void expect_players(sprite_rig *rig, trp_sprite_player *players, trp_ticks now)
{
    draw_sprites(rig, (trp_sprite_draw_desc){.now = now});
    trp_sprite_advance(rig->asset, players, PLAYERS, now);
    for (uint32_t i = 0; i < PLAYERS; i++) {
        const uint8_t expected[] = {(uint8_t)players[i].frame, 0, players[i].frame % 2, 255};
        assert_memory_equal(rig->seen.pixels[i], expected, 4);
    }
    assert_int_equal(covered_pixels(&rig->seen), PLAYERS);
}

static void random_players_agree_with_the_cpu(void **state)
{
    rng r = {2};
    sprite_rig *rig = open_rig(*state, random_clips(&r), PLAYERS);
    static trp_sprite_player players[PLAYERS];
    trp_ticks now = -TRP_TICKS_PER_SECOND;
    for (uint32_t round = 0; round < 120; round++) {
        for (uint32_t i = 0; i < PLAYERS; i++) {
            if (round != 0 && random_below(&r, 200) != 0)
                continue;
            put_in_own_pixel(rig, i);
            play_at_random(rig, &r, &players[i], now);
            assert_ok(trp_sprite_batch_show_player(rig->batch, i, &players[i], ERR));
        }
        now += round == 60 || round == 90 ? THIRTY_DAYS : random_ticks(&r, 32);
        expect_players(rig, players, now);
    }
    close_rig(rig);
}

static void a_ping_pong_changes_frame_on_the_exact_tick(void **state)
{
    static const uint8_t ORDER[] = {0, 1, 2, 1};
    const trp_ticks tenth = TRP_TICKS_PER_SECOND / 10;
    trp_sprite_builder *builder = new_builder();
    add_numbered_texture(builder, 3, 1, 0);
    for (uint32_t i = 0; i < 3; i++)
        assert_ok(trp_sprite_builder_add_frame(builder,
                                               TRP_DESC(trp_sprite_frame_desc, .x = i, .width = 1, .height = 1), ERR));
    assert_ok(trp_sprite_builder_add_clip(builder, TRP_DESC(trp_sprite_clip_desc, .mode = TRP_PLAY_PING_PONG), ERR));
    sprite_rig *rig = open_rig(*state, builder, 2);
    trp_sprite_player player = {0};
    assert_ok(trp_sprite_play(rig->asset, &player, NULL, 0, ERR));
    put_in_own_pixel(rig, 0);
    put_in_own_pixel(rig, 1);
    assert_ok(trp_sprite_batch_show_player(rig->batch, 0, &player, ERR));
    assert_ok(trp_sprite_batch_show_frame(rig->batch, 1, 2, ERR));
    for (uint32_t i = 0; i < 32; i++) {
        const uint32_t step = i / 2 % 8;
        draw_sprites(rig, (trp_sprite_draw_desc){.now = (i / 16) * THIRTY_DAYS + step * tenth + (i % 2) * (tenth - 1)});
        assert_int_equal(rig->seen.pixels[0][0], ORDER[step % 4]);
        assert_int_equal(rig->seen.pixels[1][0], 2);
    }
    close_rig(rig);
}

static void a_blended_flipbook_fades_into_its_next_cell(void **state)
{
    static const uint8_t CELLS[] = {255, 0, 0, 255, 0, 255, 0, 0}; /* red, then clear green */
    trp_sprite_builder *builder = new_builder();
    assert_ok(trp_sprite_builder_add_texture(
        builder, TRP_DESC(trp_sprite_texture_desc, .width = 2, .height = 1, .pixels = CELLS), ERR));
    sprite_rig *rig = open_rig(*state, builder, 1);
    trp_flipbook book;
    set_flipbook(rig, 0,
                 (trp_flipbook_desc){.flags = TRP_FLIPBOOK_BLEND, .columns = 2, .rows = 1, .frames_per_second = 1},
                 &book);
    put_in_own_pixel(rig, 0);
    assert_ok(trp_sprite_batch_show_flipbook(rig->batch, 0, 0, 0, ERR));
    for (uint32_t quarter = 0; quarter < 8; quarter++) {
        draw_sprites(rig, (trp_sprite_draw_desc){.now = THIRTY_DAYS + quarter * (TRP_TICKS_PER_SECOND / 4)});
        const double red = 255 * fabs(1 - quarter / 4.0);
        assert_rgba(rig->seen.pixels[0], red, 0, 0, red);
    }
    close_rig(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbered_sheets_show_the_right_cell_at_every_step),
        cmocka_unit_test(random_flipbooks_agree_with_the_c_twin),
        cmocka_unit_test(random_players_agree_with_the_cpu),
        cmocka_unit_test(a_ping_pong_changes_frame_on_the_exact_tick),
        cmocka_unit_test(a_blended_flipbook_fades_into_its_next_cell),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
