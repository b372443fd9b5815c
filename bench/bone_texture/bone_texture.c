#include "bone_texture.h"

#include <math.h>
#include <stdlib.h>

#include <troupe/pose.h>

#include "headless/program.h"
#include "meshes.h"

/* The build writes these. */
extern const unsigned char bone_texture_vert[], bone_texture_frag[];
extern const size_t bone_texture_vert_size, bone_texture_frag_size;

/* As the shaders place them. */
enum uniform_location {
    AT_WORLD_TO_CLIP = 0,
    AT_TIME = 1,
    AT_BASE_COLOR = 2,
    AT_CLIPS = 3,
    AT_AMBIENT = 6,
    AT_LIGHT_COLORS = 8,
    AT_LIGHT_POSITIONS = 11,
    AT_LIGHT_DIRECTIONS = 14,
    AT_SPOT_COSINES = 17
};

enum {
    FRAMES_PER_SECOND = 30,
    MOST_FRAMES = 1024, /* of one clip */
    LIGHTS = 3,
    COMMAND_WORDS = 5
};

typedef struct instance {
    trp_mat34 placement;
    float phase, speed, clips[2];
} instance;

struct bone_texture {
    uint32_t count;
    mesh_set meshes;
    GLuint program, palettes, instances, everyone, commands;
    GLuint *textures; /* the asset's, then a white one */
    uint32_t texture_count;
};

static trp_status fail_memory(trp_error *err)
{
    *err = (trp_error){UINT64_MAX, TRP_ERR_MEMORY, "out of memory for the bone-texture method"};
    return TRP_ERR_MEMORY;
}

static GLuint make_buffer(size_t size, const void *bytes)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
    return buffer;
}

static trp_status bake_clip(trp_animator *animator, trp_pose *pose, const trp_asset *asset, uint32_t clip,
                            trp_vec3 rows, trp_error *err)
{
    const GLsizei width = 3 * (GLsizei)trp_asset_get_info(asset)->palette_count;
    trp_status status = TRP_OK;
    for (GLint frame = 0; frame <= (GLint)rows.y && status == TRP_OK; frame++) {
        const float time_s = (float)trp_asset_clip(asset, clip)->duration_s * (float)frame / rows.y;
        status = trp_animator_play(
            animator, 0,
            TRP_DESC(trp_play_desc, .clip = clip, .mode = TRP_PLAY_CLAMP, .flags = TRP_PLAY_CUT, .start_s = time_s),
            err);
        if (status == TRP_OK)
            status = trp_pose_evaluate(pose, animator, 0, err);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)rows.x + frame, width, 1, GL_RGBA, GL_FLOAT,
                        trp_pose_palette(pose));
    }
    return status;
}

/* In half floats, which cost the vertex shader half as much to fetch. */
static trp_status bake_palettes(bone_texture *method, const trp_asset *asset, const uint32_t *clips, trp_error *err)
{
    trp_vec3 rows[BONE_TEXTURE_CLIPS];
    float row_count = 0;
    for (uint32_t i = 0; i < BONE_TEXTURE_CLIPS; i++) {
        const float duration_s = fmaxf((float)trp_asset_clip(asset, clips[i])->duration_s, 1e-3F);
        rows[i] = (trp_vec3){row_count, fminf(ceilf(duration_s * FRAMES_PER_SECOND), MOST_FRAMES), 1 / duration_s};
        row_count += rows[i].y + 1;
    }
    glProgramUniform3fv(method->program, AT_CLIPS, BONE_TEXTURE_CLIPS, &rows[0].x);
    glGenTextures(1, &method->palettes);
    glBindTexture(GL_TEXTURE_2D, method->palettes);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA16F, 3 * (GLsizei)trp_asset_get_info(asset)->palette_count,
                   (GLsizei)row_count);

    trp_animator *animator = NULL;
    trp_pose *pose = NULL;
    trp_status status = trp_animator_create(
        asset, TRP_DESC(trp_animator_desc, .flags = TRP_ANIMATOR_NO_GRAPH, .character_count = 1), &animator, err);
    if (status == TRP_OK)
        status = trp_pose_create(asset, NULL, &pose, err);
    for (uint32_t i = 0; i < BONE_TEXTURE_CLIPS && status == TRP_OK; i++)
        status = bake_clip(animator, pose, asset, clips[i], rows[i], err);
    trp_pose_destroy(pose);
    trp_animator_destroy(animator);
    return status;
}

static bool make_textures(bone_texture *method, const trp_asset *asset)
{
    static const uint8_t WHITE[] = {255, 255, 255, 255};
    const trp_texture white = {"white", 1, 1, .pixels = WHITE};
    const uint32_t count = trp_asset_get_info(asset)->texture_count + 1;
    method->textures = calloc(count, sizeof(GLuint));
    if (!method->textures)
        return false;
    method->texture_count = count;
    glGenTextures((GLsizei)count, method->textures);
    for (uint32_t i = 0; i < count; i++) {
        const trp_texture *image =
            i + 1 < count && trp_asset_texture(asset, i)->pixels ? trp_asset_texture(asset, i) : &white;
        glBindTexture(GL_TEXTURE_2D, method->textures[i]);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, (GLsizei)image->width, (GLsizei)image->height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, image->pixels);
        glGenerateMipmap(GL_TEXTURE_2D);
    }
    return true;
}

static bool make_buffers(bone_texture *method, const trp_mat34 *placements)
{
    instance *instances = calloc(method->count, sizeof *instances);
    uint32_t *numbers = calloc(method->count, sizeof *numbers);
    uint32_t(*commands)[COMMAND_WORDS] = calloc(method->meshes.draw_count + 1, sizeof *commands);
    const bool has_memory = instances && numbers && commands;
    if (has_memory) {
        for (uint32_t i = 0; i < method->count; i++) {
            /* Multiples of two irrational numbers spread evenly, and never line up. */
            instances[i] = (instance){placements[i],
                                      (float)fmod(i * 0.6180339887, 1),
                                      0.8F + (float)fmod(i * 0.1656854249, 0.4),
                                      {(float)(i % BONE_TEXTURE_CLIPS), (float)((i + 1) % BONE_TEXTURE_CLIPS)}};
            numbers[i] = i;
        }
        for (uint32_t i = 0; i < method->meshes.draw_count; i++) {
            commands[i][0] = method->meshes.draws[i].index_count;
            commands[i][2] = method->meshes.draws[i].first_index;
        }
        method->instances = make_buffer(method->count * sizeof *instances, instances);
        method->everyone = make_buffer(method->count * sizeof *numbers, numbers);
        method->commands = make_buffer(method->meshes.draw_count * sizeof *commands, commands);
    }
    free(instances);
    free(numbers);
    free(commands);
    return has_memory;
}

trp_status bone_texture_create(const trp_asset *asset, const uint32_t clips[BONE_TEXTURE_CLIPS],
                               const trp_mat34 *placements, uint32_t count, bone_texture **method, trp_error *err)
{
    bone_texture *made = *method = calloc(1, sizeof *made);
    if (!made)
        return fail_memory(err);
    made->count = count;
    trp_status status =
        link_program(SHADER_TEXT(bone_texture_vert), SHADER_TEXT(bone_texture_frag), &made->program, err);
    if (status == TRP_OK)
        status = bake_palettes(made, asset, clips, err);
    if (status == TRP_OK && (!mesh_set_create(asset, &made->meshes) || !make_textures(made, asset) ||
                             !make_buffers(made, placements) || glGetError() != GL_NO_ERROR))
        status = fail_memory(err);
    return status;
}

void bone_texture_destroy(bone_texture *method)
{
    if (!method)
        return;
    glUseProgram(0);
    glDeleteProgram(method->program);
    glDeleteTextures(1, &method->palettes);
    glDeleteTextures((GLsizei)method->texture_count, method->textures);
    glDeleteBuffers(3, (const GLuint[]){method->instances, method->everyone, method->commands});
    mesh_set_destroy(&method->meshes);
    free(method->textures);
    free(method);
}

static void set_uniforms(const trp_camera *camera, const trp_lighting_desc *lighting, float time_s)
{
    float world_to_clip[16];
    trp_camera_world_to_clip(camera, world_to_clip);
    glUniformMatrix4fv(AT_WORLD_TO_CLIP, 1, GL_FALSE, world_to_clip);
    glUniform1f(AT_TIME, time_s);
    glUniform3fv(AT_AMBIENT, 1, &lighting->ambient_ground.x);
    glUniform3fv(AT_AMBIENT + 1, 1, &lighting->ambient_sky.x);
    for (GLint i = 0; i < LIGHTS; i++) {
        glUniform3fv(AT_LIGHT_COLORS + i, 1, &lighting->lights[i].color.x);
        glUniform3fv(AT_LIGHT_POSITIONS + i, 1, &lighting->lights[i].position.x);
        glUniform3fv(AT_LIGHT_DIRECTIONS + i, 1, &lighting->lights[i].direction.x);
    }
    glUniform2f(AT_SPOT_COSINES, cosf(lighting->lights[2].outer_angle), cosf(lighting->lights[2].inner_angle));
}

static void copy_instance_counts(const bone_texture *method, const trp_visible_lists *lists)
{
    glBindBuffer(GL_COPY_READ_BUFFER, lists->buffer);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, method->commands);
    for (uint32_t i = 0; i < method->meshes.draw_count; i++)
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_DRAW_INDIRECT_BUFFER,
                            lists->count_offset[method->meshes.draws[i].level],
                            (GLintptr)((i * COMMAND_WORDS + 1) * sizeof(uint32_t)), sizeof(uint32_t));
}

void bone_texture_draw(const bone_texture *method, const trp_camera *camera, const trp_lighting_desc *lighting,
                       float time_s, const trp_visible_lists *lists)
{
    if (lists)
        copy_instance_counts(method, lists);
    glUseProgram(method->program);
    set_uniforms(camera, lighting, time_s);
    glEnable(GL_DEPTH_TEST);
    glBindVertexArray(method->meshes.vertex_array);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, method->instances);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, method->palettes);
    glActiveTexture(GL_TEXTURE0);

    for (uint32_t i = 0; i < method->meshes.draw_count && (lists || method->meshes.draws[i].level == 0); i++) {
        const mesh_draw *draw = &method->meshes.draws[i];
        glBindTexture(GL_TEXTURE_2D,
                      method->textures[draw->texture == TRP_NONE ? method->texture_count - 1 : draw->texture]);
        glUniform4fv(AT_BASE_COLOR, 1, draw->material->base_color);
        (draw->material->double_sided ? glDisable : glEnable)(GL_CULL_FACE);
        if (lists) {
            glBindVertexBuffer(BINDING_CHARACTERS, lists->buffer, lists->list_offset[draw->level], sizeof(uint32_t));
            glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, (const void *)(i * COMMAND_WORDS * sizeof(uint32_t)));
        } else {
            glBindVertexBuffer(BINDING_CHARACTERS, method->everyone, 0, sizeof(uint32_t));
            glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)draw->index_count, GL_UNSIGNED_INT,
                                    (const void *)(draw->first_index * sizeof(uint32_t)), (GLsizei)method->count);
        }
    }
    glBindVertexBuffer(BINDING_CHARACTERS, 0, 0, sizeof(uint32_t));
    glBindBuffer(GL_COPY_READ_BUFFER, 0);
}
