#include "shaders/runner.h"

#include "base/file.h"
#include "support/test.h"

enum {
    MAX_PIECES = 8,
    SETTINGS = SLOT_COUNT
};

static GLuint buffers[SLOT_COUNT + 1];

static const char *read_text(trp_arena *arena, const char *path)
{
    trp_bytes bytes;
    assert_ok(trp_file_read(path, NULL, UINT64_MAX, arena, &bytes, ERR));
    return trp_arena_string(arena, (const char *)bytes.data, bytes.size);
}

static GLuint link_pieces(GLenum stage, const char *const *pieces, GLsizei count)
{
    const GLuint program = glCreateShaderProgramv(stage, count, pieces);
    GLint linked;
    char log[2000];
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    require(linked, "%s", log);
    return program;
}

static int open_runner(void **state, const char *const *paths, GLsizei count)
{
    headless *context;
    assert_ok(headless_create(1, 1, &context, ERR));
    *state = context;
    trp_arena arena = trp_arena_make(NULL);
    const char *pieces[MAX_PIECES];
    for (GLsizei i = 0; i < count; i++)
        pieces[i] = read_text(&arena, paths[i]);
    glUseProgram(link_pieces(GL_COMPUTE_SHADER, pieces, count));
    trp_arena_free(&arena);

    glGenBuffers(SLOT_COUNT + 1, buffers);
    for (slot which = 0; which < SLOT_COUNT; which++)
        set_buffer(which, NULL, 16);
    return 0;
}

int open_hlsl(void **state)
{
    return open_runner(state, (const char *const[]){BUILT "from_hlsl.comp"}, 1);
}

int open_hlsl_2(void **state)
{
    return open_runner(state, (const char *const[]){BUILT "from_hlsl_2.comp"}, 1);
}

static int open_glsl_with(void **state, const char *character)
{
    const char *const paths[] = {SOURCES "host.glsl",      SOURCES "macros.hlsl",        character,
                                 INCLUDES "trp_skin.glsl", INCLUDES "trp_flipbook.glsl", INCLUDES "trp_sprites.glsl",
                                 SOURCES "jobs.hlsl"};
    return open_runner(state, paths, TRP_COUNT_OF(paths));
}

int open_glsl(void **state)
{
    return open_glsl_with(state, INCLUDES "trp_character.glsl");
}

int open_glsl_2(void **state)
{
    return open_glsl_with(state, INCLUDES "trp_character_2.glsl");
}

int close_runner(void **state)
{
    headless_destroy(*state);
    return 0;
}

void set_buffer(slot which, const void *bytes, size_t size)
{
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, which, buffers[which]);
    glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)size, bytes, GL_DYNAMIC_DRAW);
}

void patch_buffer(slot which, size_t offset, const void *bytes, size_t size)
{
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffers[which]);
    glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)size, bytes);
}

void read_buffer(slot which, void *bytes, size_t size)
{
    glBindBuffer(GL_COPY_READ_BUFFER, buffers[which]);
    glGetBufferSubData(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)size, bytes);
}

void run_job(job_settings settings, uint32_t item_count, job_result *results)
{
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffers[SETTINGS]);
    glBufferData(GL_UNIFORM_BUFFER, sizeof settings, &settings, GL_DYNAMIC_DRAW);
    memset(results, 0xFF, item_count * sizeof *results); /* NaN, where the shader writes nothing */
    set_buffer(RESULTS, results, item_count * sizeof *results);
    glDispatchCompute(item_count, 1, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    read_buffer(RESULTS, results, item_count * sizeof *results);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

void expect_vertex_shader(const char *before, const char *include_name, const char *after)
{
    trp_arena arena = trp_arena_make(NULL);
    const char *pieces[] = {before, read_text(&arena, trp_arena_printf(&arena, INCLUDES "%s", include_name)), after};
    glDeleteProgram(link_pieces(GL_VERTEX_SHADER, pieces, TRP_COUNT_OF(pieces)));
    trp_arena_free(&arena);
}
