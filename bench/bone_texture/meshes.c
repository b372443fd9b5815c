#include "meshes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct vertex {
    trp_vec3 position;
    int16_t normal[4];
    float uv[2];
    uint8_t color[4];
    uint16_t bones[4];
    uint16_t weights[4];
} vertex;

/* With no arrays it only counts. */
typedef struct packer {
    const trp_asset *asset;
    mesh_set *set;
    vertex *vertices;
    uint32_t *indices;
    uint32_t vertex_count, index_count, part_count;
} packer;

static vertex pack_vertex(const trp_mesh *mesh, size_t index)
{
    const trp_vec3 normal = mesh->normals[index];
    vertex packed = {
        .position = mesh->positions[index],
        .normal = {(int16_t)(normal.x * INT16_MAX), (int16_t)(normal.y * INT16_MAX), (int16_t)(normal.z * INT16_MAX)},
        .color = {255, 255, 255, 255}};
    if (mesh->uvs)
        memcpy(packed.uv, &mesh->uvs[2 * index], sizeof packed.uv);
    if (mesh->colors)
        memcpy(packed.color, &mesh->colors[4 * index], sizeof packed.color);
    const trp_influences *influences = &mesh->influences[index * mesh->influence_sets];
    for (uint32_t i = 0; i < 4; i++) {
        packed.bones[i] = influences->palette_index[i];
        packed.weights[i] = (uint16_t)lrintf(influences->weight[i] * UINT16_MAX);
    }
    return packed;
}

static void add_draw(const packer *pack, uint32_t level, const trp_mesh *mesh)
{
    mesh_set *set = pack->set;
    const trp_material *material = trp_asset_material(pack->asset, mesh->material);
    const uint32_t texture = mesh->flags & TRP_MESH_COLORS_BAKED ? TRP_NONE : material->base_color_map.texture;
    const mesh_draw *last = set->draw_count > 0 ? &set->draws[set->draw_count - 1] : NULL;
    if (!last || last->level != level || last->material != material || last->texture != texture)
        set->draws[set->draw_count++] = (mesh_draw){level, material, texture, pack->index_count, 0};
    set->draws[set->draw_count - 1].index_count += mesh->index_count;
}

static void add_part(packer *pack, uint32_t level, const trp_mesh *mesh)
{
    if (pack->vertices) {
        add_draw(pack, level, mesh);
        for (uint32_t i = 0; i < mesh->vertex_count; i++)
            pack->vertices[pack->vertex_count + i] = pack_vertex(mesh, i);
        for (uint32_t i = 0; i < mesh->index_count; i++)
            pack->indices[pack->index_count + i] = pack->vertex_count + mesh->indices[i];
    }
    pack->vertex_count += mesh->vertex_count;
    pack->index_count += mesh->index_count;
    pack->part_count++;
}

static void add_levels(packer *pack)
{
    for (uint32_t i = 0; trp_asset_mesh(pack->asset, i); i++)
        add_part(pack, 0, trp_asset_mesh(pack->asset, i));
    for (uint32_t level = 1; trp_asset_level(pack->asset, level); level++) {
        for (uint32_t i = 0; i < trp_asset_level(pack->asset, level)->part_count; i++)
            add_part(pack, level, trp_asset_level_part(pack->asset, level, i, NULL));
    }
}

static void upload(const packer *pack, mesh_set *set)
{
    glGenVertexArrays(1, &set->vertex_array);
    glBindVertexArray(set->vertex_array);
    glGenBuffers(1, &set->vertices);
    glBindBuffer(GL_ARRAY_BUFFER, set->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(pack->vertex_count * sizeof(vertex)), pack->vertices, GL_STATIC_DRAW);
    glGenBuffers(1, &set->indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, set->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(pack->index_count * sizeof(uint32_t)), pack->indices,
                 GL_STATIC_DRAW);

    glBindVertexBuffer(0, set->vertices, 0, sizeof(vertex));
    glVertexAttribFormat(0, 3, GL_FLOAT, GL_FALSE, offsetof(vertex, position));
    glVertexAttribFormat(1, 3, GL_SHORT, GL_TRUE, offsetof(vertex, normal));
    glVertexAttribFormat(2, 2, GL_FLOAT, GL_FALSE, offsetof(vertex, uv));
    glVertexAttribFormat(3, 4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(vertex, color));
    glVertexAttribIFormat(4, 4, GL_UNSIGNED_SHORT, offsetof(vertex, bones));
    glVertexAttribFormat(5, 4, GL_UNSIGNED_SHORT, GL_TRUE, offsetof(vertex, weights));
    glVertexAttribIFormat(ATTRIBUTE_CHARACTER, 1, GL_UNSIGNED_INT, 0);
    glVertexBindingDivisor(BINDING_CHARACTERS, 1);
    for (GLuint attribute = 0; attribute <= ATTRIBUTE_CHARACTER; attribute++) {
        glVertexAttribBinding(attribute, attribute == ATTRIBUTE_CHARACTER ? BINDING_CHARACTERS : 0);
        glEnableVertexAttribArray(attribute);
    }
}

bool mesh_set_create(const trp_asset *asset, mesh_set *set)
{
    packer sizes = {.asset = asset};
    add_levels(&sizes);
    *set = (mesh_set){.draws = calloc(sizes.part_count + 1, sizeof(mesh_draw))};
    packer pack = {asset, set, calloc(sizes.vertex_count + 1, sizeof(vertex)),
                   .indices = calloc(sizes.index_count + 1, sizeof(uint32_t))};
    const bool has_memory = set->draws && pack.vertices && pack.indices;
    if (has_memory) {
        add_levels(&pack);
        upload(&pack, set);
    }
    free(pack.vertices);
    free(pack.indices);
    return has_memory;
}

void mesh_set_destroy(const mesh_set *set)
{
    glDeleteVertexArrays(1, &set->vertex_array);
    glDeleteBuffers(1, &set->vertices);
    glDeleteBuffers(1, &set->indices);
    free(set->draws);
}
