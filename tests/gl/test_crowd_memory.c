/* A driver that runs out of memory, at each of a crowd's allocations in turn. */
#include "gl/support/card.h"

/* Allocations are numbered from 0. Those from first_refused up to end_refused raise GL_OUT_OF_MEMORY. */
static struct {
    uint32_t allocations, first_refused, end_refused;
    bool has_error;
} driver;

static bool grants(void)
{
    const uint32_t number = driver.allocations++;
    const bool refused = number >= driver.first_refused && number < driver.end_refused;
    driver.has_error |= refused;
    return !refused;
}

static void APIENTRY buffer_data(GLenum target, GLsizeiptr size, const void *bytes, GLenum usage)
{
    if (grants())
        glBufferData(target, size, bytes, usage);
}

static void APIENTRY buffer_storage(GLenum target, GLsizeiptr size, const void *bytes, GLbitfield flags)
{
    if (grants())
        glBufferStorage(target, size, bytes, flags);
}

static GLenum APIENTRY get_error(void)
{
    const GLenum real = glGetError();
    const bool had_error = driver.has_error;
    driver.has_error = false;
    return had_error ? GL_OUT_OF_MEMORY : real;
}

static trp_gl_function get_function(const char *name)
{
    return strcmp(name, "glBufferData") == 0      ? (trp_gl_function)buffer_data
           : strcmp(name, "glBufferStorage") == 0 ? (trp_gl_function)buffer_storage
           : strcmp(name, "glGetError") == 0      ? (trp_gl_function)get_error
                                                  : headless_get_function(name);
}

static void refuse(uint32_t first, uint32_t count)
{
    driver.allocations = 0;
    driver.first_refused = first;
    driver.end_refused = first + count;
}

/* A draw shows all of the crowd or, with an error, none of it. */
static trp_status draw_all_or_nothing(void **state, const stage *set, trp_raster raster)
{
    static picture image;
    const trp_camera camera = card_camera();
    trp_error err = {0};
    clear_picture(1);
    const trp_status status =
        trp_crowd_draw(set->crowd, TRP_DESC(trp_draw_desc, .camera = &camera, .raster = raster), &err);
    read_picture(*state, &image);
    require(status == TRP_OK || (status == TRP_ERR_MEMORY && strstr(err.message, "driver")), "%s", err.message);
    assert_int_equal(covered_pixels(&image), status == TRP_OK ? 4 * trp_animator_count(set->animator) : 0);
    return status;
}

static void a_growing_crowd_draws_whole_after_any_refusal(void **state)
{
    trp_asset *card = make_card();
    for (trp_raster raster = TRP_RASTER_HARDWARE; raster <= TRP_RASTER_COMPUTE; raster++) {
        refuse(0, 0);
        const stage set = open_stage(card, (stage_desc){.gl.get_function = get_function});
        uint32_t count = 0, first = 0;
        for (bool was_refused = true; was_refused; first++) {
            /* One refusal is got over by starting afresh. */
            add_small_cards(set.crowd, set.animator, count += 64);
            refuse(first, 1);
            assert_int_equal(draw_all_or_nothing(state, &set, raster), TRP_OK);

            add_small_cards(set.crowd, set.animator, count += 64);
            refuse(first, 1000);
            was_refused = draw_all_or_nothing(state, &set, raster) != TRP_OK;
            refuse(0, 0);
            assert_int_equal(draw_all_or_nothing(state, &set, raster), TRP_OK);
        }
        assert_true(first > 4);
        close_stage(&set);
    }
    trp_asset_destroy(card);
}

TEST(a_crowd_that_cannot_be_made_keeps_nothing)
{
    trp_asset *card = make_card();
    stage set = {0};
    assert_ok(trp_gl_create(TRP_DESC(trp_gl_desc, .get_function = get_function), &set.gl, ERR));
    assert_ok(trp_animator_create(card, NULL, &set.animator, ERR));
    uint32_t first = 0;
    for (; !set.crowd; first++) {
        refuse(first, 1);
        const trp_status status = trp_crowd_create(set.gl, set.animator, NULL, &set.crowd, NULL);
        assert_int_equal(status, driver.allocations > first ? TRP_ERR_MEMORY : TRP_OK);
        assert_true(status == TRP_OK || trp_gl_memory_bytes(set.gl) == 0);
    }
    assert_true(first > 2);
    close_stage(&set);
    trp_asset_destroy(card);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_growing_crowd_draws_whole_after_any_refusal),
        cmocka_unit_test(a_crowd_that_cannot_be_made_keeps_nothing),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
