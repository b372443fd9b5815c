/* Drivers and loaders that differ from this machine's, played by wrapping its functions. */
#include <stdio.h>

#include "base/file.h"
#include "gl/support/card.h"

typedef enum quirk {
    QUIRK_NO_OPENGL_1_1,
    QUIRK_NO_VERTEX_BLOCKS,
    QUIRK_REFUSES_WIDE_ATOMICS,
    QUIRK_RUNS_WIDE_ATOMICS
} quirk;

static quirk playing;

static void get_integer(GLenum name, GLint *value)
{
    glGetIntegerv(name, value);
    if (name == GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS && playing == QUIRK_NO_VERTEX_BLOCKS)
        *value = 0;
}

static const GLubyte *get_extension(GLenum name, GLuint index)
{
    return index == 0 ? (const GLubyte *)"GL_NV_shader_atomic_int64" : glGetStringi(name, index);
}

/* Mesa has 64-bit integers but no atomics on them. A plain maximum does as well where no triangles overlap. */
static void set_source(GLuint shader, GLsizei count, const GLchar *const *pieces, const GLint *lengths)
{
    static char text[1 << 18];
    size_t size = 0;
    for (GLsizei i = 0; i < count && size < sizeof text; i++)
        size += (size_t)snprintf(text + size, sizeof text - size, "%s", pieces[i]);
    require(size < sizeof text && !lengths, "the shader does not fit");
    if (strstr(text, "#define WIDE_ATOMICS 1")) {
        assert_ok(trp_file_write("wide_atomics.comp", (trp_bytes){(const uint8_t *)text, size}, ERR));
        char *line = strstr(text, "#extension GL_NV_shader_atomic_int64");
        require(line, "the shader asks for no atomics");
        const char *instead = playing == QUIRK_RUNS_WIDE_ATOMICS ? "#define atomicMax(a, b) a = max(a, b)" : "#error";
        memset(line, ' ', strcspn(line, "\n"));
        for (; *instead != '\0'; instead++)
            *line++ = *instead;
    }
    glShaderSource(shader, 1, &(const GLchar *){text}, NULL);
}

static trp_gl_function get_function(const char *name)
{
    if (playing == QUIRK_NO_OPENGL_1_1 && (strcmp(name, "glGetString") == 0 || strcmp(name, "glEnable") == 0))
        return NULL;
    if (strcmp(name, "glGetIntegerv") == 0)
        return (trp_gl_function)get_integer;
    if (strcmp(name, "glGetStringi") == 0)
        return (trp_gl_function)get_extension;
    return strcmp(name, "glShaderSource") == 0 ? (trp_gl_function)set_source : headless_get_function(name);
}

static uint32_t dispatches_to_draw_the_card(studio *self, const trp_gl_desc *gl)
{
    const stage other = open_stage(self->card, (stage_desc){.gl = *gl, .animator.character_count = 1});
    take_picture(self->context, &other, TRP_DESC(trp_draw_desc, .camera = &self->camera, .raster = TRP_RASTER_COMPUTE),
                 &self->image);
    assert_int_equal(covered_pixels(&self->image), CARD_PIXELS);
    assert_near(middle_depth(), 0.5, 1e-6);
    const uint32_t dispatches = stats_of(&other).dispatches;
    close_stage(&other);
    return dispatches;
}

static void wide_atomics_save_a_pass_unless_the_driver_refuses_them(void **state)
{
    studio *self = *state;
    const uint32_t plain = dispatches_to_draw_the_card(self, &(trp_gl_desc){.flags = TRP_GL_NO_EXTENSIONS});
    const picture expected = self->image;
    for (playing = QUIRK_REFUSES_WIDE_ATOMICS; playing <= QUIRK_RUNS_WIDE_ATOMICS; playing++) {
        assert_int_equal(dispatches_to_draw_the_card(self, &(trp_gl_desc){.get_function = get_function}),
                         plain - (playing == QUIRK_RUNS_WIDE_ATOMICS));
        assert_int_equal(differing_pixels(&self->image, &expected, 0), 0);
    }
}

TEST(a_loader_without_opengl_1_1_is_named_as_the_cause)
{
    playing = QUIRK_NO_OPENGL_1_1;
    trp_gl *gl = NULL;
    assert_fails(trp_gl_create(TRP_DESC(trp_gl_desc, .get_function = get_function), &gl, ERR), TRP_ERR_ARGUMENT,
                 "opengl32.dll");
}

static void a_vertex_stage_without_storage_blocks_is_named_as_the_cause(void **state)
{
    studio *self = *state;
    playing = QUIRK_NO_VERTEX_BLOCKS;
    const stage other =
        open_stage(self->card, (stage_desc){.gl.get_function = get_function, .animator.character_count = 1});
    assert_fails(trp_crowd_draw(other.crowd, TRP_DESC(trp_draw_desc, .camera = &self->camera), ERR),
                 TRP_ERR_UNSUPPORTED, "GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS is 0");
    close_stage(&other);
}

static void passes_are_timed_while_the_host_has_a_query_buffer(void **state)
{
    studio *self = *state;
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_QUERY_BUFFER, buffer);
    glBufferData(GL_QUERY_BUFFER, 64, NULL, GL_DYNAMIC_READ);
    take_picture(self->context, &self->set, TRP_DESC(trp_draw_desc, .camera = &self->camera, .flags = TRP_DRAW_TIMED),
                 &self->image);
    assert_true(stats_of(&self->set).pose_ms > 0);
    GLint bound = 0;
    glGetIntegerv(GL_QUERY_BUFFER_BINDING, &bound);
    assert_int_equal(bound, buffer);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    glDeleteBuffers(1, &buffer);
}

static void a_current_program_that_the_host_has_deleted_comes_back(void **state)
{
    studio *self = *state;
    const GLchar *text = "#version 430\nlayout(local_size_x = 1) in;\nvoid main() {}\n";
    const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &text);
    glUseProgram(program);
    glDeleteProgram(program);
    take_picture(self->context, &self->set, TRP_DESC(trp_draw_desc, .camera = &self->camera), &self->image);
    GLint current = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &current);
    assert_int_equal(current, program);

    /* Mesa lets go of it only once other programs have taken every stage. */
    glUseProgram(0);
    take_picture(self->context, &self->set, TRP_DESC(trp_draw_desc, .camera = &self->camera), &self->image);
    assert_false(glIsProgram(program));
}

/* llvmpipe needs no barriers, so these note what a card would miss: bits for the ways of reading that are not safe. */
static GLbitfield unsafe_since_draw, unsafe_at_dispatch;

static void draw_indirect(GLenum mode, GLenum type, const void *offset, GLsizei count, GLsizei stride)
{
    unsafe_since_draw = GL_ALL_BARRIER_BITS;
    glMultiDrawElementsIndirect(mode, type, offset, count, stride);
}

static void barrier(GLbitfield ways)
{
    unsafe_since_draw &= ~ways;
    glMemoryBarrier(ways);
}

static void dispatch_indirect(GLintptr offset)
{
    unsafe_at_dispatch |= unsafe_since_draw;
    glDispatchComputeIndirect(offset);
}

static GLint most_blocks;

static void link_program(GLuint program)
{
    GLint blocks = 0;
    glLinkProgram(program);
    glGetProgramInterfaceiv(program, GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES, &blocks);
    most_blocks = TRP_MAX(most_blocks, blocks);
}

static trp_gl_function get_watched_function(const char *name)
{
    if (strcmp(name, "glLinkProgram") == 0)
        return (trp_gl_function)link_program;
    if (strcmp(name, "glMultiDrawElementsIndirect") == 0)
        return (trp_gl_function)draw_indirect;
    if (strcmp(name, "glDispatchComputeIndirect") == 0)
        return (trp_gl_function)dispatch_indirect;
    return strcmp(name, "glMemoryBarrier") == 0 ? (trp_gl_function)barrier : headless_get_function(name);
}

TEST(a_dispatch_waits_for_what_fragments_wrote)
{
    const studio *self = *state;
    const stage other =
        open_stage(self->card, (stage_desc){.gl.get_function = get_watched_function, .animator.character_count = 1});
    for (uint32_t frame = 0; frame < 2; frame++)
        assert_ok(trp_crowd_draw(other.crowd,
                                 TRP_DESC(trp_draw_desc, .flags = TRP_DRAW_SURFACES, .camera = &self->camera,
                                          .raster = TRP_RASTER_COMPUTE, .previous_cameras = &self->camera),
                                 ERR));
    assert_int_not_equal(unsafe_at_dispatch, 0); /* so one did follow a draw */
    assert_int_equal(unsafe_at_dispatch & (GL_COMMAND_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT), 0);
    close_stage(&other);
}

TEST(no_program_has_more_storage_blocks_than_opengl_promises)
{
    const studio *self = *state;
    const stage other =
        open_stage(self->card, (stage_desc){.gl.get_function = get_watched_function, .animator.character_count = 1});
    const trp_draw_desc draws[] = {{sizeof draws[0], 0, &self->camera, .raster = TRP_RASTER_COMPUTE},
                                   {sizeof draws[0], TRP_DRAW_SURFACES, &self->camera, .raster = TRP_RASTER_COMPUTE,
                                    .previous_cameras = &self->camera}};
    for (size_t i = 0; i < TRP_COUNT_OF(draws); i++)
        assert_ok(trp_crowd_draw(other.crowd, &draws[i], ERR));
    assert_in_range(most_blocks, 1, 8);
    close_stage(&other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wide_atomics_save_a_pass_unless_the_driver_refuses_them),
        cmocka_unit_test(a_loader_without_opengl_1_1_is_named_as_the_cause),
        cmocka_unit_test(a_vertex_stage_without_storage_blocks_is_named_as_the_cause),
        cmocka_unit_test(passes_are_timed_while_the_host_has_a_query_buffer),
        cmocka_unit_test(a_current_program_that_the_host_has_deleted_comes_back),
        cmocka_unit_test(a_dispatch_waits_for_what_fragments_wrote),
        cmocka_unit_test(no_program_has_more_storage_blocks_than_opengl_promises),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
