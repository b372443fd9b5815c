/* Programs from the files under shaders/, which have no #version line. A line `#include "NAME"` stands for that file.
 */
#include "base/error.h"
#include "gl/operations.h"
#include "gpu/shader_file.h"

extern const trp_shader_file trp_gl_shaders[];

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

/* Compilers name a source by number: the host's is 0, and ours count from 1 in the order of trp_gl_shaders. */
static trp_status append_line_mark(stage_text *text, uint32_t line, uint32_t source_number)
{
    return append(text, trp_arena_printf(&text->arena, "\n#line %u %u\n", line, source_number));
}

static trp_status append_file(stage_text *text, const char *name, uint32_t depth)
{
    static const char INCLUDE[] = "#include \"", HOST_FILE[] = "crowd_shading.glsl";
    if (text->host_source && strcmp(name, HOST_FILE) == 0) {
        TRP_TRY(append_line_mark(text, 1, 0));
        return append(text, text->host_source);
    }
    const trp_shader_file *found = trp_find_shader(trp_gl_shaders, name);
    if (!found || depth > MAX_INCLUDE_DEPTH)
        return TRP_FAIL(text->err, TRP_ERR_GRAPHICS, "shader file '%s' is missing or includes itself", name);

    const uint32_t file = (uint32_t)(found - trp_gl_shaders);
    TRP_TRY(append_line_mark(text, 1, file + 1));
    const char *line = (const char *)found->bytes;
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

static trp_status compile(const trp_gl_api *gl, GLuint shader, const char *name, const trp_program_desc *desc,
                          stage_text *text)
{
    TRP_TRY(append(text, desc->has_wide_atomics ? "#version 450 core\n" : "#version 430 core\n"));
#define DEFINE(number, name) \
    TRP_TRY(append(text, trp_arena_printf(&text->arena, "#define " #name " %uu\n", desc->constants[number])));
    SHADER_CONSTANTS(DEFINE)
#undef DEFINE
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

static trp_status attach_stage(const trp_gl_context *context, GLuint program, GLenum stage, const char *name,
                               const trp_program_desc *desc, trp_error *err)
{
    const trp_gl_api *gl = &context->api;
    stage_text text = {.arena = trp_arena_make(&context->gpu.allocator), .host_source = desc->host_source, .err = err};
    const GLuint shader = gl->CreateShader(stage);
    const trp_status status = compile(gl, shader, name, desc, &text);
    if (status == TRP_OK)
        gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
    trp_arena_free(&text.arena);
    return status;
}

static trp_status link_stages(const trp_gl_context *context, GLuint program, const trp_program_desc *desc,
                              trp_error *err)
{
    const trp_gl_api *gl = &context->api;
    if (desc->compute) {
        TRP_TRY(attach_stage(context, program, GL_COMPUTE_SHADER, desc->compute, desc, err));
    } else {
        TRP_TRY(attach_stage(context, program, GL_VERTEX_SHADER, desc->vertex, desc, err));
        TRP_TRY(attach_stage(context, program, GL_FRAGMENT_SHADER, desc->fragment, desc, err));
    }
    gl->LinkProgram(program);
    GLint linked = GL_FALSE;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return TRP_OK;
    char log[LOG_BYTES] = "";
    gl->GetProgramInfoLog(program, sizeof log, NULL, log);
    return fail_with_log(desc->compute ? desc->compute : desc->fragment, log, err);
}

trp_status trp_gl_create_program(trp_gpu *gpu, const trp_program_desc *desc, uint32_t *program, trp_error *err)
{
    const trp_gl_context *context = trp_gl_of(gpu);
    const trp_gl_api *gl = &context->api;
    if (!desc->compute && context->max_vertex_blocks < VERTEX_BLOCKS)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED,
                        "drawing needs %d storage blocks in the vertex stage, and this driver's "
                        "GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS is %u",
                        VERTEX_BLOCKS, context->max_vertex_blocks);
    const GLuint built = gl->CreateProgram();
    const trp_status status = link_stages(context, built, desc, err);
    if (status == TRP_OK)
        *program = built;
    else
        gl->DeleteProgram(built);
    return status;
}
