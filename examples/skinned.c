/* A skinned character in your own OpenGL 3.3 shader. Troupe gives the meshes once and a palette every frame, and
 * touches no OpenGL.
 *
 *   skinned mannequin.troupe run */
#include <stdlib.h>

#include <troupe/troupe.h>

#include "common/gl_window.h"

/* Each matrix is three texels of a buffer texture, which holds a skeleton of any size. */
static const char VERTEX_SHADER[] =
    "#version 330 core\n"
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec2 uv;\n"
    "layout(location = 3) in ivec4 indices;\n"
    "layout(location = 4) in vec4 weights;\n"
    "uniform samplerBuffer palette;\n"
    "uniform vec3 center, scale;\n"
    "out vec3 seen_normal;\n"
    "out vec2 map_uv;\n"
    "void main() {\n"
    "    mat3x4 skin = mat3x4(0.0);\n"
    "    for (int i = 0; i < 4; i++)\n"
    "        for (int row = 0; row < 3; row++)\n"
    "            skin[row] += weights[i] * texelFetch(palette, 3 * indices[i] + row);\n"
    "    skin /= dot(weights, vec4(1.0));\n" /* a mesh may have more than four */
    "    mat3 turn = mat3(0.6, 0.0, -0.8, 0.0, 1.0, 0.0, 0.8, 0.0, 0.6);\n"
    "    gl_Position = vec4(turn * (vec4(position, 1.0) * skin - center) * scale, 1.0);\n"
    "    seen_normal = turn * (vec4(normal, 0.0) * skin);\n"
    "    map_uv = uv;\n"
    "}\n";

static const char FRAGMENT_SHADER[] = "#version 330 core\n"
                                      "in vec3 seen_normal;\n"
                                      "in vec2 map_uv;\n"
                                      "uniform sampler2D base_color_map;\n"
                                      "uniform vec3 base_color;\n"
                                      "out vec4 color;\n"
                                      "void main() {\n"
                                      "    float light = 0.15 + max(dot(normalize(seen_normal), vec3(0.55)), 0.0);\n"
                                      "    vec3 lit = light * base_color * texture(base_color_map, map_uv).rgb;\n"
                                      "    color = vec4(pow(lit, vec3(1.0 / 2.2)), 1.0);\n"
                                      "}\n";

typedef struct gpu_mesh {
    GLuint vertex_array, texture;
    GLsizei index_count;
    const float *base_color;
} gpu_mesh;

static GLuint upload(GLenum target, const void *items, size_t size)
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, items, GL_STATIC_DRAW);
    return buffer;
}

static void upload_floats(GLuint location, const void *floats, GLint per_vertex, uint32_t vertex_count)
{
    upload(GL_ARRAY_BUFFER, floats, sizeof(float) * (size_t)per_vertex * vertex_count);
    glVertexAttribPointer(location, per_vertex, GL_FLOAT, GL_FALSE, 0, NULL);
}

/* Rows and UVs both start at the image's top, so nothing needs flipping. A material without a map gets white. */
static GLuint upload_texture(const trp_texture *image)
{
    const trp_texture white = {.width = 1, .height = 1, .pixels = (const uint8_t[]){255, 255, 255, 255}};
    image = image && image->pixels ? image : &white;
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, (GLsizei)image->width, (GLsizei)image->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image->pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

static gpu_mesh upload_mesh(const trp_asset *asset, const trp_mesh *mesh)
{
    const trp_material *material = trp_asset_material(asset, mesh->material);
    gpu_mesh result = {.texture = upload_texture(trp_asset_texture(asset, material->base_color_map.texture)),
                       .index_count = (GLsizei)mesh->index_count,
                       .base_color = material->base_color};
    glGenVertexArrays(1, &result.vertex_array);
    glBindVertexArray(result.vertex_array);
    upload(GL_ELEMENT_ARRAY_BUFFER, mesh->indices, mesh->index_count * sizeof *mesh->indices);
    upload_floats(0, mesh->positions, 3, mesh->vertex_count);
    upload_floats(1, mesh->normals, 3, mesh->vertex_count);
    upload_floats(2, mesh->uvs, 2, mesh->vertex_count);

    const size_t stride = mesh->influence_sets * sizeof(trp_influences);
    upload(GL_ARRAY_BUFFER, mesh->influences, stride * mesh->vertex_count);
    glVertexAttribIPointer(3, 4, GL_UNSIGNED_SHORT, (GLsizei)stride, (void *)offsetof(trp_influences, palette_index));
    glVertexAttribPointer(4, 4, GL_FLOAT, GL_FALSE, (GLsizei)stride, (void *)offsetof(trp_influences, weight));
    for (GLuint location = 0; location < 5; location++)
        glEnableVertexAttribArray(location);
    return result;
}

/* Leaves the buffer bound, and its texture on unit 1. */
static void prepare_palette(GLuint program, const trp_asset_info *info)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F,
                upload(GL_TEXTURE_BUFFER, NULL, info->palette_count * sizeof(trp_mat34)));
    glActiveTexture(GL_TEXTURE0);
    glUniform1i(glGetUniformLocation(program, "palette"), 1);
}

static void draw(GLuint program, const trp_asset_info *info, const gpu_mesh *meshes, const trp_mat34 *palette,
                 float aspect)
{
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(info->palette_count * sizeof *palette), palette, GL_STREAM_DRAW);

    /* The view is as tall as the model's size. */
    const trp_vec3 low = info->rest_min, high = info->rest_max;
    const float scale = 2 / info->size_m;
    glUniform3f(glGetUniformLocation(program, "center"), (low.x + high.x) / 2, (low.y + high.y) / 2,
                (low.z + high.z) / 2);
    glUniform3f(glGetUniformLocation(program, "scale"), scale / aspect, scale, -scale / 4);
    for (uint32_t i = 0; i < info->mesh_count; i++) {
        glUniform3fv(glGetUniformLocation(program, "base_color"), 1, meshes[i].base_color);
        glBindTexture(GL_TEXTURE_2D, meshes[i].texture);
        glBindVertexArray(meshes[i].vertex_array);
        glDrawElements(GL_TRIANGLES, meshes[i].index_count, GL_UNSIGNED_INT, NULL);
    }
}

int main(int argc, char **argv)
{
    const example_options options = read_options(argc, argv);
    trp_error err;
    trp_asset *asset;
    trp_animator *animator;
    trp_pose *pose;
    check(trp_asset_load(options.path, NULL, &asset, &err), &err);
    check(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, &err), &err);
    check(trp_pose_create(asset, NULL, &pose, &err), &err);
    const uint32_t clip = found(trp_asset_find_clip(asset, options.clip), options.clip);
    check(trp_animator_play(animator, 0, TRP_DESC(trp_play_desc, .clip = clip), &err), &err);

    gl_window window = open_window("A skinned character", 3, 3, options);
    const trp_asset_info *info = trp_asset_get_info(asset);
    const GLuint program = build_program(VERTEX_SHADER, FRAGMENT_SHADER);
    glUseProgram(program);
    glClearColor(0.2F, 0.3F, 0.4F, 1);
    prepare_palette(program, info);
    gpu_mesh *meshes = calloc(info->mesh_count, sizeof *meshes);
    if (!meshes)
        give_up(options.path, "out of memory");
    for (uint32_t i = 0; i < info->mesh_count; i++)
        meshes[i] = upload_mesh(asset, trp_asset_mesh(asset, i));

    while (next_frame(&window)) {
        check(trp_animator_advance(animator, window.step, &err), &err);
        check(trp_pose_evaluate(pose, animator, 0, &err), &err);
        draw(program, info, meshes, trp_pose_palette(pose), window.aspect);
    }

    free(meshes);
    close_window(&window);
    trp_pose_destroy(pose);
    trp_animator_destroy(animator);
    trp_asset_destroy(asset);
    return 0;
}
