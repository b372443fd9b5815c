#include "painter.h"

#include "common/common.h"
#include "headless/program.h"

/* The build writes these. */
extern const unsigned char scene_vert[], scene_frag[];
extern const size_t scene_vert_size, scene_frag_size;

/* These are as the shaders have them. */
enum uniform_location {
    AT_WORLD_TO_CLIP,
    AT_PLACEMENT,
    AT_SKINNED,
    AT_SURFACE,
    AT_TINT,
    AT_EYE,
    AT_TO_SUN,
    AT_WORLD_TO_SHADOW
};

enum {
    SHADOW_SIDE = 1024
};

static const trp_vec3 TO_SUN = {-0.48F, 0.8F, 0.36F};

static void make_textures(painter *self, const trp_texture *image)
{
    glGenTextures(1, &self->texture);
    glBindTexture(GL_TEXTURE_2D, self->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, (GLsizei)image->width, (GLsizei)image->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image->pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);

    glActiveTexture(GL_TEXTURE1);
    glGenTextures(1, &self->shadow_map);
    glBindTexture(GL_TEXTURE_2D, self->shadow_map);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_DEPTH_COMPONENT24, SHADOW_SIDE, SHADOW_SIDE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glGenFramebuffers(1, &self->shadow_framebuffer);
}

trp_status painter_open(painter *self, const trp_asset *asset, const trp_mesh *textured, trp_error *err)
{
    *self = (painter){.diamond = shape_of_diamond()};
    glGenBuffers(1, &self->palette);
    make_textures(self,
                  trp_asset_texture(asset, trp_asset_material(asset, textured->material)->base_color_map.texture));
    return link_program(SHADER_TEXT(scene_vert), SHADER_TEXT(scene_frag), &self->program, err);
}

void painter_close(const painter *self)
{
    shape_destroy(&self->diamond);
    glDeleteFramebuffers(1, &self->shadow_framebuffer);
    glDeleteTextures(2, (const GLuint[]){self->texture, self->shadow_map});
    glDeleteBuffers(1, &self->palette);
    glDeleteProgram(self->program);
}

void paint(const shape *what, const trp_mat34 *placement, surface look, trp_vec3 tint, bool skinned)
{
    glUniformMatrix3x4fv(AT_PLACEMENT, 1, GL_FALSE, placement->m[0]);
    glUniform1i(AT_SKINNED, skinned);
    glUniform1i(AT_SURFACE, (GLint)look);
    glUniform3f(AT_TINT, tint.x, tint.y, tint.z);
    shape_draw(what);
}

void paint_stretched(const shape *what, trp_mat34 frame, trp_vec3 center, trp_vec3 radii, surface look, trp_vec3 tint)
{
    const trp_vec3 origin = placed(&frame, center);
    for (int row = 0; row < 3; row++) {
        frame.m[row][0] *= radii.x;
        frame.m[row][1] *= radii.y;
        frame.m[row][2] *= radii.z;
        frame.m[row][3] = row == 0 ? origin.x : row == 1 ? origin.y : origin.z;
    }
    paint(what, &frame, look, tint, false);
}

static void set_camera(GLint location, const trp_camera *camera)
{
    float world_to_clip[16];
    trp_camera_world_to_clip(camera, world_to_clip);
    glUniformMatrix4fv(location, 1, GL_FALSE, world_to_clip);
}

void painter_begin_shadow(painter *self, const trp_asset *asset, trp_pose *pose, trp_vec3 focus)
{
    const size_t palette_bytes = trp_asset_get_info(asset)->palette_count * sizeof(trp_mat34);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, self->palette);
    glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)palette_bytes, trp_pose_palette(pose), GL_STREAM_DRAW);
    glUseProgram(self->program);
    glEnable(GL_DEPTH_TEST);
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &self->framebuffer);
    glGetIntegerv(GL_VIEWPORT, self->viewport);

    const trp_vec3 sun = {focus.x + 3 * TO_SUN.x, focus.y + 3 * TO_SUN.y, focus.z + 3 * TO_SUN.z};
    const trp_camera camera = trp_camera_orthographic(sun, focus, 4, 1, 0.1F, 8);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, self->shadow_framebuffer);
    glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, self->shadow_map, 0);
    glViewport(0, 0, SHADOW_SIDE, SHADOW_SIDE);
    glClear(GL_DEPTH_BUFFER_BIT);
    glBindTexture(GL_TEXTURE_2D, 0);
    set_camera(AT_WORLD_TO_CLIP, &camera);
    set_camera(AT_WORLD_TO_SHADOW, &camera);
}

static float aspect_of(const painter *self)
{
    return (float)self->viewport[2] / (float)self->viewport[3];
}

void painter_begin_picture(const painter *self, trp_vec3 eye, trp_vec3 focus)
{
    glBindTexture(GL_TEXTURE_2D, self->shadow_map);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)self->framebuffer);
    glViewport(self->viewport[0], self->viewport[1], self->viewport[2], self->viewport[3]);
    glClearColor(SKY.x, SKY.y, SKY.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    const trp_camera camera = trp_camera_perspective(eye, focus, 0.66F, aspect_of(self), 0.1F, 50);
    set_camera(AT_WORLD_TO_CLIP, &camera);
    glUniform3f(AT_EYE, eye.x, eye.y, eye.z);
    glUniform3f(AT_TO_SUN, TO_SUN.x, TO_SUN.y, TO_SUN.z);
}

float painter_begin_overlay(const painter *self)
{
    const float screen[16] = {[0] = 1 / aspect_of(self), [5] = 1, [15] = 1};
    glUniformMatrix4fv(AT_WORLD_TO_CLIP, 1, GL_FALSE, screen);
    glDisable(GL_DEPTH_TEST);
    return aspect_of(self);
}
