#include <troupe/sprite.h>

#include "support/test.h"

#define TENTH (TRP_TICKS_PER_SECOND / 10)
#define THIRTY_DAYS (30 * INT64_C(86400) * TRP_TICKS_PER_SECOND)
#define GRID(across, down, ...) TRP_DESC(trp_flipbook_desc, .columns = (across), .rows = (down), __VA_ARGS__)

static trp_flipbook make(const trp_flipbook_desc *desc)
{
    trp_flipbook flipbook;
    assert_ok(trp_flipbook_init(desc, &flipbook, ERR));
    return flipbook;
}

/* A hexadecimal digit for each tenth of a second: where the cell is, counted along rows from the top left. */
static void assert_shows(const trp_flipbook_desc *desc, const char *expected)
{
    const trp_flipbook flipbook = make(desc);
    char seen[64] = "";
    for (size_t i = 0; i < strlen(expected); i++) {
        const trp_flipbook_cell cell = trp_flipbook_at(&flipbook, (trp_ticks)i * TENTH).cell;
        seen[i] = "0123456789abcdef"[(cell.row * desc->columns + cell.column) % 16];
    }
    assert_string_equal(seen, expected);
}

TEST(cells_play_along_rows_from_the_top_left)
{
    assert_shows(GRID(4, 4, .flags = 0), "0123456789abcdef01");
    assert_shows(GRID(2, 3, .flags = 0), "01234501");
    assert_shows(GRID(2, 3, .frames_per_second = 5), "001122");
    assert_shows(GRID(2, 3, .start = 2 * TENTH), "00012");
}

TEST(a_range_plays_forward_reversed_or_fixed)
{
    assert_shows(GRID(4, 4, .flags = TRP_FLIPBOOK_REVERSE), "fedcba9876543210fe");
    assert_shows(GRID(4, 4, .frame_count = 5), "0123401");
    assert_shows(GRID(4, 4, .frame_count = 5, .flags = TRP_FLIPBOOK_REVERSE), "4321043");
    assert_shows(GRID(4, 4, .first_cell = 13, .flags = TRP_FLIPBOOK_REVERSE), "fedfe");
    assert_shows(GRID(4, 4, .first_cell = 6, .frame_count = 1), "666");
    assert_shows(GRID(4, 4, .first_cell = 6, .frame_count = 1, .mode = TRP_PLAY_PING_PONG), "666");
    assert_shows(GRID(3, 1, .mode = TRP_PLAY_PING_PONG), "0121012");
    assert_shows(GRID(3, 1, .mode = TRP_PLAY_CLAMP), "01222");
}

TEST(other_corners_and_column_order)
{
    assert_shows(GRID(2, 3, .flags = TRP_FLIPBOOK_BY_COLUMNS), "024135");
    assert_shows(GRID(2, 3, .flags = TRP_FLIPBOOK_FROM_RIGHT), "103254");
    assert_shows(GRID(2, 3, .flags = TRP_FLIPBOOK_FROM_BOTTOM), "452301");
    assert_shows(GRID(2, 3, .flags = TRP_FLIPBOOK_FROM_BOTTOM | TRP_FLIPBOOK_FROM_RIGHT | TRP_FLIPBOOK_BY_COLUMNS),
                 "531420");
}

TEST(seven_rows_show_every_cell_up_to_its_last_tick)
{
    const trp_flipbook flipbook = make(GRID(5, 7, .flags = 0));
    for (uint32_t i = 0; i < 35; i++) {
        const uint32_t column = i % 5, row = i / 5;
        const trp_flipbook_cell cell = trp_flipbook_at(&flipbook, (i + 1) * TENTH - 1).cell;
        assert_int_equal(cell.index, i);
        assert_near(cell.uv_offset[0], column / 5.0, 1e-6);
        assert_near(cell.uv_offset[1], row / 7.0, 1e-6);
    }
}

TEST(frames_start_on_the_exact_tick_after_thirty_days_at_any_rate)
{
    static const int64_t millihertz[] = {1, 10000, 13000, 23976, 29970, 144000, 9999000};
    for (size_t i = 0; i < TRP_COUNT_OF(millihertz); i++) {
        const int64_t rate = millihertz[i], ticks_per_kilosecond = 1000 * TRP_TICKS_PER_SECOND;
        const trp_flipbook flipbook = make(GRID(5, 7, .frames_per_second = (float)rate / 1000));
        const int64_t frames_by_then = THIRTY_DAYS / ticks_per_kilosecond * rate;
        for (int64_t frame = 1; frame < 40; frame++) {
            const trp_ticks first_tick = THIRTY_DAYS + (frame * ticks_per_kilosecond + rate - 1) / rate;
            assert_int_equal(trp_flipbook_at(&flipbook, first_tick).cell.index, (frames_by_then + frame) % 35);
            assert_int_equal(trp_flipbook_at(&flipbook, first_tick - 1).cell.index, (frames_by_then + frame - 1) % 35);
        }
    }
}

TEST(margin_and_spacing_are_left_out_of_cells)
{
    const trp_flipbook flipbook = make(GRID(3, 2, .image_width = 56, .image_height = 22, .margin = 2, .spacing = 2));
    const trp_flipbook_cell cell = trp_flipbook_at(&flipbook, 5 * TENTH).cell;
    assert_near(cell.uv_offset[0] * 56, 38, 1e-4);
    assert_near(cell.uv_offset[1] * 22, 12, 1e-4);
    assert_near(flipbook.uv_scale[0] * 56, 16, 1e-4);
    assert_near(flipbook.uv_scale[1] * 22, 8, 1e-4);
}

TEST(blending_fades_into_the_cell_that_plays_next)
{
    const trp_ticks in_last_cell = 2 * TENTH + TENTH / 4;
    static const uint32_t next_by_mode[] = {[TRP_PLAY_LOOP] = 0, [TRP_PLAY_CLAMP] = 2, [TRP_PLAY_PING_PONG] = 1};
    for (trp_play_mode mode = 0; mode < TRP_COUNT_OF(next_by_mode); mode++) {
        const trp_flipbook flipbook = make(GRID(3, 1, .flags = TRP_FLIPBOOK_BLEND, .mode = mode));
        assert_int_equal(trp_flipbook_at(&flipbook, in_last_cell).next.index, next_by_mode[mode]);
        assert_near(trp_flipbook_at(&flipbook, in_last_cell).blend, 0.25, 1e-6);
    }
    const trp_flipbook plain = make(GRID(3, 1, .flags = 0));
    assert_near(trp_flipbook_at(&plain, in_last_cell).blend, 0, 0);
}

TEST(a_grid_that_cannot_be_says_why)
{
    trp_flipbook made;
    assert_fails(trp_flipbook_init(GRID(0, 4, .flags = 0), &made, ERR), TRP_ERR_ARGUMENT, "the grid is 0x4");
    assert_fails(trp_flipbook_init(GRID(65536, 65536, .flags = 0), &made, ERR), TRP_ERR_ARGUMENT, "32768");
    assert_fails(trp_flipbook_init(GRID(2, 2, .first_cell = 4), &made, ERR), TRP_ERR_ARGUMENT, "past the end");
    assert_fails(trp_flipbook_init(GRID(2, 2, .first_cell = 1, .frame_count = 4), &made, ERR), TRP_ERR_ARGUMENT,
                 "4 frames from cell 1");
    assert_fails(trp_flipbook_init(GRID(2, 2, .frames_per_second = -1), &made, ERR), TRP_ERR_ARGUMENT, "per second");
    assert_fails(trp_flipbook_init(GRID(2, 2, .margin = 1), &made, ERR), TRP_ERR_ARGUMENT, "image_width");
    assert_fails(trp_flipbook_init(GRID(9, 2, .image_width = 8, .image_height = 8), &made, ERR), TRP_ERR_ARGUMENT,
                 "does not fit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_play_along_rows_from_the_top_left),
        cmocka_unit_test(a_range_plays_forward_reversed_or_fixed),
        cmocka_unit_test(other_corners_and_column_order),
        cmocka_unit_test(seven_rows_show_every_cell_up_to_its_last_tick),
        cmocka_unit_test(frames_start_on_the_exact_tick_after_thirty_days_at_any_rate),
        cmocka_unit_test(margin_and_spacing_are_left_out_of_cells),
        cmocka_unit_test(blending_fades_into_the_cell_that_plays_next),
        cmocka_unit_test(a_grid_that_cannot_be_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
