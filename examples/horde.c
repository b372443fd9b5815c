/* A horde inside a host's scene. The host owns the window, the camera, the ground and the pillars, and one piece of its
 * shading code lights those and the horde alike. They hide each other through the host's depth buffer. R reloads the
 * file.
 *
 *   horde mannequin.troupe run */
#include <math.h>
#include <stdio.h>

#include <troupe/crowd.h>

#include "common/gl_window.h"

enum {
    COLUMNS = 16,
    ROWS = 64,
    CHARACTERS = COLUMNS * ROWS,
    PILLAR_PAIRS = 12
};

static const float ROW_GAP_M = 1.5F, RUN_M_PER_S = 4;

/* The host's look: three bands of light, and grey haze with distance. */
#define HOST_SHADING                                                                            \
    "vec3 host_shade(vec3 color, vec3 position, vec3 normal) {\n"                               \
    "    float light = 0.2 + 0.4 * ceil(2.0 * max(dot(normal, vec3(0.48, 0.64, 0.6)), 0.0));\n" \
    "    return mix(vec3(0.6), color * light, exp(-0.0003 * dot(position, position)));\n"       \
    "}\n"

static const char HORDE_SHADING[] = HOST_SHADING "vec3 trp_shade(trp_surface s) {\n"
                                                 "    return host_shade(s.base_color, s.position, s.normal);\n"
                                                 "}\n";

/* A box from no vertex buffer: each mask has one coordinate of the fourteen corners of a triangle strip. */
static const char BOX_VERTEX_SHADER[] =
    "#version 430 core\n"
    "layout(location = 0) uniform mat4 world_to_clip;\n"
    "layout(location = 1) uniform vec3 low;\n"
    "layout(location = 2) uniform vec3 size;\n"
    "out vec3 position;\n"
    "void main() {\n"
    "    position = low + size * vec3(ivec3(0x287A, 0x02AF, 0x31E3) >> gl_VertexID & 1);\n"
    "    gl_Position = world_to_clip * vec4(position, 1.0);\n"
    "}\n";

static const char BOX_FRAGMENT_SHADER[] =
    "#version 430 core\n" HOST_SHADING "in vec3 position;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    vec3 normal = normalize(cross(dFdx(position), dFdy(position)));\n"
    "    vec3 stone = vec3(normal.y > 0.5 ? 0.12 : 0.5);\n"
    "    color = vec4(pow(host_shade(stone, position, normal), vec3(1.0 / 2.2)), 1.0);\n"
    "}\n";

static void draw_box(trp_vec3 low, trp_vec3 size)
{
    glUniform3f(1, low.x, low.y, low.z);
    glUniform3f(2, size.x, size.y, size.z);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 14);
}

/* Fills the animator with characters in two colours, each at its own place in the clip. */
static void enlist(trp_animator *animator, trp_crowd *crowd, uint32_t clip, double duration_s)
{
    trp_error err;
    for (uint32_t i = 0; i < CHARACTERS; i++) {
        const float start_s = (float)(fmod(i * 0.618034, 1) * duration_s);
        check(trp_animator_play(animator, i,
                                TRP_DESC(trp_play_desc, .clip = clip, .start_s = start_s, .flags = TRP_PLAY_CUT), &err),
              &err);
        const trp_vec3 tint = i % COLUMNS < COLUMNS / 2 ? (trp_vec3){1, 0.12F, 0.08F} : (trp_vec3){0.1F, 0.3F, 1};
        check(trp_crowd_set_tint(crowd, i, tint, &err), &err);
    }
}

/* The game decides where everyone is. Here they run along +Z, and a row that passes the camera goes to the back. */
static void march(trp_crowd *crowd, trp_ticks now)
{
    static trp_mat34 placements[CHARACTERS];
    const double travel_m = RUN_M_PER_S * (double)now / TRP_TICKS_PER_SECOND, length_m = ROWS * ROW_GAP_M;
    for (uint32_t i = 0; i < CHARACTERS; i++) {
        const uint32_t row = i / COLUMNS, column = i % COLUMNS;
        const float x = 1.2F * ((float)column - (COLUMNS - 1) / 2.0F);
        const float z = (float)(fmod(travel_m + (row + column % 3 / 3.0) * ROW_GAP_M, length_m) - length_m) + 6;
        placements[i] = (trp_mat34){{{1, 0, 0, x}, {0, 1, 0, 0}, {0, 0, 1, z}}};
    }
    trp_error err;
    check(trp_crowd_place(crowd, 0, CHARACTERS, placements, &err), &err);
}

static void draw_scene(trp_crowd *crowd, float aspect)
{
    const trp_camera camera = trp_camera_perspective((trp_vec3){0, 5, 9}, (trp_vec3){0, 1, -6}, 0.9F, aspect, 0.5F, 0);
    float world_to_clip[16];
    trp_camera_world_to_clip(&camera, world_to_clip);
    glUniformMatrix4fv(0, 1, GL_FALSE, world_to_clip);
    draw_box((trp_vec3){-200, -1, -200}, (trp_vec3){400, 1, 400});

    trp_error err;
    check(trp_crowd_draw(crowd, TRP_DESC(trp_draw_desc, .camera = &camera), &err), &err);

    /* The host's program and vertex array are still bound, and the horde is in its depth buffer. */
    for (int i = 0; i < PILLAR_PAIRS; i++) {
        draw_box((trp_vec3){-3.95F, 0, -6.0F - 8 * (float)i}, (trp_vec3){0.7F, 7, 0.7F});
        draw_box((trp_vec3){3.25F, 0, -6.0F - 8 * (float)i}, (trp_vec3){0.7F, 7, 0.7F});
    }
}

/* The horde runs on, in whatever the file holds now. One that does not load or fit changes nothing. */
static void reload(const char *path, trp_animator *animator, trp_asset **asset)
{
    trp_error err;
    trp_asset *fresh = NULL;
    if (trp_asset_load(path, NULL, &fresh, &err) != TRP_OK || trp_animator_set_asset(animator, fresh, &err) != TRP_OK) {
        fprintf(stderr, "%s\n", err.message);
        trp_asset_destroy(fresh);
        return;
    }
    trp_asset_destroy(*asset);
    *asset = fresh;
}

int main(int argc, char **argv)
{
    const example_options options = read_options(argc, argv);
    trp_error err;
    trp_asset *asset;
    trp_animator *animator;
    check(trp_asset_load(options.path, NULL, &asset, &err), &err);
    const uint32_t clip = found(trp_asset_find_clip(asset, options.clip), options.clip);
    check(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = CHARACTERS), &animator, &err),
          &err);

    gl_window window = open_window("A horde in a host's scene", 4, 3, options);
    GLuint vertex_array;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glUseProgram(build_program(BOX_VERTEX_SHADER, BOX_FRAGMENT_SHADER));
    glClearColor(0.793F, 0.793F, 0.793F, 1);

    trp_gl *gl;
    trp_crowd *crowd;
    check(trp_gl_create(TRP_DESC(trp_gl_desc, .get_function = glfwGetProcAddress), &gl, &err), &err);
    check(trp_crowd_create(gl, animator, TRP_DESC(trp_crowd_desc, .shading_source = HORDE_SHADING), &crowd, &err),
          &err);
    enlist(animator, crowd, clip, trp_asset_clip(asset, clip)->duration_s);

    for (bool was_pressed = false; next_frame(&window);) {
        const bool pressed = glfwGetKey(window.handle, GLFW_KEY_R) == GLFW_PRESS;
        if (pressed && !was_pressed)
            reload(options.path, animator, &asset);
        was_pressed = pressed;
        check(trp_animator_advance(animator, window.step, &err), &err);
        march(crowd, window.now);
        draw_scene(crowd, window.aspect);
    }

    trp_crowd_destroy(crowd);
    trp_gl_destroy(gl);
    close_window(&window);
    trp_animator_destroy(animator);
    trp_asset_destroy(asset);
    return 0;
}
