#include "battle_view.h"

#include <math.h>

#include "headless/program.h"
#include "stage/orbit.h"

/* The build writes these. */
extern const unsigned char battle_ground_vert[], battle_ground_frag[];
extern const size_t battle_ground_vert_size, battle_ground_frag_size;

/* As the ground's shaders place them. */
enum uniform_location {
    AT_WORLD_TO_CLIP,
    AT_GRID,
    AT_SUN_WAY,
    AT_SUNLIGHT,
    AT_AMBIENT,
    AT_HAZE,
    AT_WORLD_TO_SHADOW
};

static const trp_vec3 TINTS[ARMIES] = {{1, 0.3F, 0.2F}, {0.25F, 0.5F, 1}};
static const float FINE_CASCADE_SIDE = 50; /* in body heights */

static GLuint make_texture(GLenum format, uint32_t width, uint32_t height)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, (GLsizei)width, (GLsizei)height);
    return texture;
}

static void make_objects(battle_view *view, uint32_t cascade_side)
{
    const trp_ground_desc *ground = &view->fight->ground;
    glGenVertexArrays(1, &view->vertex_array);
    view->ground_texture = make_texture(GL_R32F, ground->columns, ground->rows);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, (GLsizei)ground->columns, (GLsizei)ground->rows, GL_RED, GL_FLOAT,
                    ground->heights);

    GLint bound;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    view->shadow_texture = make_texture(GL_DEPTH_COMPONENT32F, CASCADES * cascade_side, cascade_side);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glGenFramebuffers(1, &view->shadow_framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, view->shadow_framebuffer);
    glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, view->shadow_texture, 0);
    glDrawBuffer(GL_NONE);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)bound);
    for (uint32_t i = 0; i < CASCADES; i++)
        view->cascades[i] = (trp_view){&view->suns[i],
                                       (int32_t)(i * cascade_side),
                                       0,
                                       cascade_side,
                                       cascade_side,
                                       .framebuffer = view->shadow_framebuffer};
}

trp_status battle_view_open(battle_view *view, const battle *fight, trp_gl_function (*get_function)(const char *name),
                            const trp_allocator *allocator, uint32_t cascade_side, trp_error *err)
{
    *view = (battle_view){.fight = fight, .draw.struct_size = sizeof view->draw};
    if (trp_gl_create(TRP_DESC(trp_gl_desc, .get_function = get_function, .allocator = allocator), &view->gl, err))
        return err->status;
    hang_corner_lights(&view->lights, fight->roles.height_m);
    make_objects(view, cascade_side);
    bool failed =
        link_program(SHADER_TEXT(battle_ground_vert), SHADER_TEXT(battle_ground_frag), &view->ground_program, err) ||
        trp_crowd_create(view->gl, fight->troops.animator, NULL, &view->crowd, err);
    /* Each army hides the other's part. */
    const uint32_t last_mesh = trp_asset_get_info(fight->troops.asset)->mesh_count - 1;
    for (uint32_t soldier = 0; soldier < fight->troops.count && !failed; soldier++)
        failed = trp_crowd_set_tint(view->crowd, soldier, TINTS[army_of(soldier)], err) ||
                 trp_crowd_show_mesh(view->crowd, soldier, last_mesh - army_of(soldier), false, err);
    return failed ? err->status : TRP_OK;
}

void battle_view_close(battle_view *view)
{
    if (!view->gl)
        return;
    trp_crowd_destroy(view->crowd);
    glDeleteProgram(view->ground_program);
    glDeleteVertexArrays(1, &view->vertex_array);
    glDeleteFramebuffers(1, &view->shadow_framebuffer);
    glDeleteTextures(2, (const GLuint[]){view->shadow_texture, view->ground_texture});
    trp_gl_destroy(view->gl);
    view->gl = NULL;
}

static trp_camera sun_camera(const battle_view *view, trp_vec3 middle, float side_m)
{
    const trp_vec3 eye = point_moved(middle, view->lights.lights[0].direction, -side_m);
    return trp_camera_orthographic(eye, middle, side_m, 1, 0, 2 * side_m);
}

trp_status battle_draw_shadows(battle_view *view, trp_vec3 focus, trp_error *err)
{
    const battle *fight = view->fight;
    const float half_m = fight->side_m / 2, fine_m = FINE_CASCADE_SIDE * fight->roles.height_m;
    view->suns[0] = sun_camera(view, focus, fminf(fine_m, fight->side_m));
    view->suns[1] = sun_camera(view, (trp_vec3){half_m, battle_ground_height(fight, half_m, half_m), half_m},
                               1.42F * fight->side_m + fine_m);
    view->lights.lighting.shadow_texture = view->shadow_texture;
    view->lights.lighting.shadow_views = view->cascades;
    view->lights.lighting.shadow_view_count = CASCADES;

    GLint bound;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, view->shadow_framebuffer);
    glClear(GL_DEPTH_BUFFER_BIT);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)bound);
    const trp_draw_desc *draw = TRP_DESC(trp_draw_desc, .flags = view->draw.flags | TRP_DRAW_DEPTH_ONLY,
                                         .raster = view->draw.raster, .views = view->cascades, .view_count = CASCADES);
    return view->shadows_off ? TRP_OK : trp_crowd_draw(view->crowd, draw, err);
}

void battle_draw_ground(const battle_view *view, const trp_camera *camera)
{
    const trp_ground_desc *ground = &view->fight->ground;
    const trp_light *sun = &view->lights.lights[0];
    const trp_vec3 sky = {0.62F, 0.7F, 0.8F}, ambient = view->lights.lighting.ambient_sky;
    float world_to_clip[16], world_to_shadow[CASCADES][16];
    trp_camera_world_to_clip(camera, world_to_clip);
    for (uint32_t i = 0; i < CASCADES; i++)
        trp_camera_world_to_clip(&view->suns[i], world_to_shadow[i]);

    glClearColor(sky.x, sky.y, sky.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUseProgram(view->ground_program);
    glUniformMatrix4fv(AT_WORLD_TO_CLIP, 1, GL_FALSE, world_to_clip);
    glUniformMatrix4fv(AT_WORLD_TO_SHADOW, CASCADES, GL_FALSE, world_to_shadow[0]);
    glUniform3f(AT_GRID, ground->x, ground->z, ground->spacing_m);
    glUniform3f(AT_SUN_WAY, sun->direction.x, sun->direction.y, sun->direction.z);
    glUniform3f(AT_SUNLIGHT, sun->color.x, sun->color.y, sun->color.z);
    glUniform3f(AT_AMBIENT, ambient.x, ambient.y, ambient.z);
    glUniform4f(AT_HAZE, sky.x, sky.y, sky.z, 2 * (float)ground->columns * ground->spacing_m);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, view->shadow_texture);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, view->ground_texture);
    glBindVertexArray(view->vertex_array);
    glEnable(GL_DEPTH_TEST);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (GLsizei)ground->columns, (GLsizei)ground->rows - 1);
}

trp_status battle_draw_armies(const battle_view *view, const trp_camera *camera, trp_error *err)
{
    trp_draw_desc draw = view->draw;
    draw.camera = camera;
    draw.lighting = &view->lights.lighting;
    return trp_crowd_draw(view->crowd, &draw, err);
}
