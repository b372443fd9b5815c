#include "view.h"

#include "common/common.h"
#include "headless/program.h"

/* The build writes these. */
extern const unsigned char scene_vert[], scene_frag[];
extern const size_t scene_vert_size, scene_frag_size;

/* These two are as the shaders have them. */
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

typedef enum surface {
    BODY,
    GROUND,
    GLOW
} surface;

enum {
    SHADOW_SIDE = 1024
};

static const trp_vec3 SKY = {0.72F, 0.82F, 0.91F}, TO_SUN = {-0.48F, 0.8F, 0.36F};
static const trp_vec3 RED = {0.92F, 0.2F, 0.16F}, GOLD = {1, 0.8F, 0.2F}, SLATE = {0.5F, 0.58F, 0.62F};

static void make_textures(view *self, const trp_texture *image)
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

trp_status view_open(view *self, const hero *shown, float camera_turn, float camera_distance, trp_error *err)
{
    const trp_asset *asset = shown->asset;
    const trp_mesh *body = trp_asset_mesh(asset, trp_asset_find_mesh(asset, "body_mesh"));
    *self = (view){.body = shape_of_mesh(body),
                   .rifle = shape_of_mesh(trp_asset_mesh(asset, trp_asset_find_mesh(asset, "rifle_mesh"))),
                   .diamond = shape_of_diamond(),
                   .ground = shape_of_ground(shown->position),
                   .ground_center = shown->position,
                   .camera_turn = camera_turn,
                   .camera_distance = camera_distance};
    glGenBuffers(1, &self->palette);
    make_textures(self, trp_asset_texture(asset, trp_asset_material(asset, body->material)->base_color_map.texture));
    return link_program(SHADER_TEXT(scene_vert), SHADER_TEXT(scene_frag), &self->program, err);
}

void view_close(const view *self)
{
    shape_destroy(&self->body);
    shape_destroy(&self->rifle);
    shape_destroy(&self->diamond);
    shape_destroy(&self->ground);
    glDeleteFramebuffers(1, &self->shadow_framebuffer);
    glDeleteTextures(2, (const GLuint[]){self->texture, self->shadow_map});
    glDeleteBuffers(1, &self->palette);
    glDeleteProgram(self->program);
}

static void draw(const shape *what, const trp_mat34 *placement, surface look, trp_vec3 tint, bool skinned)
{
    glUniformMatrix3x4fv(AT_PLACEMENT, 1, GL_FALSE, placement->m[0]);
    glUniform1i(AT_SKINNED, skinned);
    glUniform1i(AT_SURFACE, (GLint)look);
    glUniform3f(AT_TINT, tint.x, tint.y, tint.z);
    shape_draw(what);
}

/* center is within the frame. */
static void draw_diamond(const view *self, trp_mat34 frame, trp_vec3 center, trp_vec3 radii, trp_vec3 tint)
{
    const trp_vec3 origin = placed(&frame, center);
    for (int row = 0; row < 3; row++) {
        frame.m[row][0] *= radii.x;
        frame.m[row][1] *= radii.y;
        frame.m[row][2] *= radii.z;
        frame.m[row][3] = row == 0 ? origin.x : row == 1 ? origin.y : origin.z;
    }
    draw(&self->diamond, &frame, GLOW, tint, false);
}

static void set_camera(GLint location, const trp_camera *camera)
{
    float world_to_clip[16];
    trp_camera_world_to_clip(camera, world_to_clip);
    glUniformMatrix4fv(location, 1, GL_FALSE, world_to_clip);
}

static void draw_hero(const view *self, const hero *shown, const trp_camera *camera, surface look)
{
    set_camera(AT_WORLD_TO_CLIP, camera);
    draw(&self->body, &shown->placement, look, SKY, true);
    draw(&self->rifle, &shown->placement, look, SKY, true);
}

static void draw_shadow(const view *self, const hero *shown)
{
    const trp_vec3 at = {shown->position.x, shown->position.y + 1, shown->position.z};
    const trp_vec3 sun = {at.x + 3 * TO_SUN.x, at.y + 3 * TO_SUN.y, at.z + 3 * TO_SUN.z};
    const trp_camera camera = trp_camera_orthographic(sun, at, 3, 1, 0.1F, 8);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, self->shadow_framebuffer);
    glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, self->shadow_map, 0);
    glViewport(0, 0, SHADOW_SIDE, SHADOW_SIDE);
    glClear(GL_DEPTH_BUFFER_BIT);
    glBindTexture(GL_TEXTURE_2D, 0);
    draw_hero(self, shown, &camera, GLOW);
    set_camera(AT_WORLD_TO_SHADOW, &camera);
    glBindTexture(GL_TEXTURE_2D, self->shadow_map);
}

static void draw_gunplay(const view *self, const hero *shown)
{
    const bool fired = shown->since_shot_s < 0.06F;
    const trp_vec3 none = {0, 0, 0};
    draw_diamond(self, upright_at(shown->target, 3 * shown->age_s), none, (trp_vec3){0.1F, 0.13F, 0.1F},
                 fired ? GOLD : RED);
    /* The beam runs along the barrel, so it meets the drone only because the aim is true. */
    const float half = distance_between(origin_of(&shown->muzzle), shown->target) / 2;
    if (shown->aiming == 1)
        draw_diamond(self, shown->muzzle, (trp_vec3){0, 0, half}, (trp_vec3){0.008F, 0.008F, half}, RED);
    if (fired)
        draw_diamond(self, shown->muzzle, (trp_vec3){0, 0, 0.15F}, (trp_vec3){0.07F, 0.07F, 0.18F}, GOLD);
}

static void draw_ammo(const view *self, const hero *shown, float aspect)
{
    const float screen[16] = {[0] = 1 / aspect, [5] = 1, [15] = 1};
    glUniformMatrix4fv(AT_WORLD_TO_CLIP, 1, GL_FALSE, screen);
    glDisable(GL_DEPTH_TEST);
    for (uint32_t i = 0; i < FULL_MAGAZINE; i++)
        draw_diamond(self, upright_at((trp_vec3){0.14F - aspect, 0.84F, 0}, 0), (trp_vec3){0.09F * (float)i, 0, 0},
                     (trp_vec3){0.035F, 0.075F, 1}, i < shown->ammo ? GOLD : SLATE);
}

void view_draw(view *self, const hero *shown)
{
    if (distance_between(shown->position, self->ground_center) > 2) {
        shape_destroy(&self->ground);
        self->ground = shape_of_ground(shown->position);
        self->ground_center = shown->position;
    }
    const size_t palette_bytes = trp_asset_get_info(shown->asset)->palette_count * sizeof(trp_mat34);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, self->palette);
    glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)palette_bytes, trp_pose_palette(shown->pose), GL_STREAM_DRAW);
    glUseProgram(self->program);
    glEnable(GL_DEPTH_TEST);

    GLint framebuffer, viewport[4];
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    glGetIntegerv(GL_VIEWPORT, viewport);
    draw_shadow(self, shown);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)framebuffer);
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    glClearColor(SKY.x, SKY.y, SKY.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    const float aspect = (float)viewport[2] / (float)viewport[3];
    const trp_vec3 focus = placed(&shown->placement, (trp_vec3){0, 0.98F, 0.7F});
    const trp_mat34 boom = upright_at(focus, shown->heading + self->camera_turn);
    const trp_vec3 eye = placed(&boom, (trp_vec3){0, 0.6F, -self->camera_distance});
    const trp_camera camera = trp_camera_perspective(eye, focus, 0.66F, aspect, 0.1F, 50);
    const trp_mat34 world = upright_at((trp_vec3){0, 0, 0}, 0);
    glUniform3f(AT_EYE, eye.x, eye.y, eye.z);
    glUniform3f(AT_TO_SUN, TO_SUN.x, TO_SUN.y, TO_SUN.z);
    draw_hero(self, shown, &camera, BODY);
    draw(&self->ground, &world, GROUND, SKY, false);
    draw_gunplay(self, shown);
    draw_ammo(self, shown, aspect);
}
