#include "backdrop.h"

#include <math.h>

#include "headless/program.h"

/* The build writes these. */
extern const unsigned char backdrop_vert[], backdrop_frag[];
extern const size_t backdrop_vert_size, backdrop_frag_size;

/* As backdrop.frag places them. */
enum uniform_location {
    AT_VIEW,
    AT_PROJECTION,
    AT_WORLD_TO_SHADOW,
    AT_FLOOR_HEIGHT,
    AT_HAZE_DISTANCE,
    AT_AMBIENT,
    AT_SUNLIGHT,
    AT_SHADOWS,
    AT_GRID_SPACING
};

static void create_shadow_map(backdrop *scenery)
{
    GLint bound;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    glGenTextures(1, &scenery->shadow_texture);
    glBindTexture(GL_TEXTURE_2D, scenery->shadow_texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_DEPTH_COMPONENT32F, scenery->shadow_side, scenery->shadow_side);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glGenFramebuffers(1, &scenery->shadow_framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, scenery->shadow_framebuffer);
    glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, scenery->shadow_texture, 0);
    glDrawBuffer(GL_NONE);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)bound);
}

trp_status backdrop_create(backdrop *scenery, int32_t shadow_side, trp_error *err)
{
    *scenery = (backdrop){.shadow_side = shadow_side};
    glGenVertexArrays(1, &scenery->vertex_array);
    create_shadow_map(scenery);
    return link_program(SHADER_TEXT(backdrop_vert), SHADER_TEXT(backdrop_frag), &scenery->program, err);
}

void backdrop_destroy(backdrop *scenery)
{
    glDeleteProgram(scenery->program);
    glDeleteVertexArrays(1, &scenery->vertex_array);
    glDeleteFramebuffers(1, &scenery->shadow_framebuffer);
    glDeleteTextures(1, &scenery->shadow_texture);
}

void backdrop_draw(const backdrop *scenery, const trp_camera *camera, const trp_lighting_desc *lighting,
                   float floor_height, float haze_distance)
{
    const trp_light *sun = &lighting->lights[0];
    const float falling = sun->kind == TRP_LIGHT_DIRECTIONAL ? fmaxf(-sun->direction.y, 0) : 0;
    float world_to_shadow[16] = {0};
    if (lighting->shadow_camera)
        trp_camera_world_to_clip(lighting->shadow_camera, world_to_shadow);

    glUseProgram(scenery->program);
    glUniformMatrix4fv(AT_VIEW, 1, GL_FALSE, camera->view);
    glUniformMatrix4fv(AT_PROJECTION, 1, GL_FALSE, camera->projection);
    glUniformMatrix4fv(AT_WORLD_TO_SHADOW, 1, GL_FALSE, world_to_shadow);
    glUniform1f(AT_FLOOR_HEIGHT, floor_height);
    glUniform1f(AT_HAZE_DISTANCE, haze_distance);
    glUniform3f(AT_AMBIENT, lighting->ambient_sky.x, lighting->ambient_sky.y, lighting->ambient_sky.z);
    glUniform3f(AT_SUNLIGHT, sun->color.x * falling, sun->color.y * falling, sun->color.z * falling);
    glUniform1i(AT_SHADOWS, lighting->shadow_camera != NULL);
    glUniform1f(AT_GRID_SPACING, scenery->grid_spacing_m);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, scenery->shadow_texture);
    glBindVertexArray(scenery->vertex_array);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glBindTexture(GL_TEXTURE_2D, 0);
    glClear(GL_DEPTH_BUFFER_BIT);
}
