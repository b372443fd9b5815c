#include "gl/program.h"

#include <string.h>

#include "base/error.h"

enum {
    MAX_INCLUDE_DEPTH = 8,
    LOG_BYTES = 400,
    VERTEX_BLOCKS = 2 /* the storage blocks that our vertex shaders read */
};

/* One stage's text, as the pieces that glShaderSource joins. */
typedef struct stage_text {
    trp_arena arena;
    TRP_LIST(const char *) pieces;
    const char *host_source;
    trp_error *err;
} stage_text;

static trp_status append(stage_text *text, const char *piece)
{
    const char **added = piece ? TRP_PUSH(&text->arena, &text->pieces) : NULL;
    if (!added)
        return TRP_FAIL_MEMORY(text->err);
    *added = piece;
    return TRP_OK;
}

/* Compilers name a source by number: the host's is 0, and ours count from 1 in the order of trp_shader_files. */
static trp_status append_line_mark(stage_text *text, uint32_t line, uint32_t source_number)
{
    return append(text, trp_arena_printf(&text->arena, "\n#line %u %u\n", line, source_number));
}

static trp_status append_file(stage_text *text, const char *name, uint32_t depth)
{
    static const char INCLUDE[] = "#include \"";
    if (strcmp(name, "host") == 0) {
        TRP_TRY(append_line_mark(text, 1, 0));
        return append(text, text->host_source ? text->host_source : "");
    }
    uint32_t file = 0;
    while (trp_shader_files[file].name && strcmp(trp_shader_files[file].name, name) != 0)
        file++;
    if (!trp_shader_files[file].name || depth > MAX_INCLUDE_DEPTH)
        return TRP_FAIL(text->err, TRP_ERR_GRAPHICS, "shader file '%s' is missing or includes itself", name);

    TRP_TRY(append_line_mark(text, 1, file + 1));
    const char *line = (const char *)trp_shader_files[file].text;
    for (uint32_t number = 1; *line; number++) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        if (strncmp(line, INCLUDE, sizeof INCLUDE - 1) == 0) {
            const char *quoted = line + sizeof INCLUDE - 1;
            const char *included = trp_arena_string(&text->arena, quoted, strcspn(quoted, "\""));
            TRP_TRY(included ? append_file(text, included, depth + 1) : TRP_FAIL_MEMORY(text->err));
            TRP_TRY(append_line_mark(text, number + 1, file + 1));
        } else {
            TRP_TRY(append(text, trp_arena_string(&text->arena, line, length)));
        }
        line += length;
    }
    return TRP_OK;
}

static trp_status fail_with_log(const char *name, char *log, trp_error *err)
{
    for (char *line_end = strchr(log, '\n'); line_end; line_end = strchr(line_end, '\n'))
        *line_end = ' ';
    return TRP_FAIL(err, TRP_ERR_GRAPHICS, "shader '%s' does not build: %s", name, log);
}

static trp_status compile(const trp_gl *gl, GLuint shader, const char *name, const trp_program_source *source,
                          stage_text *text)
{
    TRP_TRY(append(text, source->needs_glsl_450 ? "#version 450 core\n" : "#version 430 core\n"));
    TRP_TRY(append(text, source->defines ? source->defines : ""));
    TRP_TRY(append_file(text, name, 0));
    gl->ShaderSource(shader, (GLsizei)text->pieces.count, text->pieces.items, NULL);
    gl->CompileShader(shader);
    GLint compiled = GL_FALSE;
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled)
        return TRP_OK;
    char log[LOG_BYTES] = "";
    gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    return fail_with_log(name, log, text->err);
}

static trp_status attach_stage(const trp_gl *gl, GLuint program, GLenum stage, const char *name,
                               const trp_program_source *source, trp_error *err)
{
    stage_text text = {.arena = trp_arena_make(&gl->allocator), .host_source = source->host_source, .err = err};
    const GLuint shader = gl->CreateShader(stage);
    const trp_status status = compile(gl, shader, name, source, &text);
    if (status == TRP_OK)
        gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
    trp_arena_free(&text.arena);
    return status;
}

static trp_status link_stages(const trp_gl *gl, GLuint program, const trp_program_source *source, trp_error *err)
{
    if (source->compute) {
        TRP_TRY(attach_stage(gl, program, GL_COMPUTE_SHADER, source->compute, source, err));
    } else {
        TRP_TRY(attach_stage(gl, program, GL_VERTEX_SHADER, source->vertex, source, err));
        TRP_TRY(attach_stage(gl, program, GL_FRAGMENT_SHADER, source->fragment, source, err));
    }
    gl->LinkProgram(program);
    GLint linked = GL_FALSE;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return TRP_OK;
    char log[LOG_BYTES] = "";
    gl->GetProgramInfoLog(program, sizeof log, NULL, log);
    return fail_with_log(source->compute ? source->compute : source->fragment, log, err);
}

trp_status trp_gl_build_program(const trp_gl *gl, const trp_program_source *source, GLuint *program, trp_error *err)
{
    if (!source->compute && gl->max_vertex_blocks < VERTEX_BLOCKS)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED,
                        "drawing needs %d storage blocks in the vertex stage, and this driver's "
                        "GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS is %u",
                        VERTEX_BLOCKS, gl->max_vertex_blocks);
    const GLuint built = gl->CreateProgram();
    const trp_status status = link_stages(gl, built, source, err);
    if (status == TRP_OK)
        *program = built;
    else
        gl->DeleteProgram(built);
    return status;
}
