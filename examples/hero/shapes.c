#include "shapes.h"

#include "common/common.h"
#include "terrain.h"

enum {
    GROUND_SIDE = 97 /* vertices, half a metre apart */
};

static void add_floats(GLuint buffer, GLuint location, GLint components, const void *values, uint32_t vertex_count)
{
    if (!values)
        return;
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertex_count * sizeof(float)) * components, values, GL_STATIC_DRAW);
    glVertexAttribPointer(location, components, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(location);
}

shape shape_of_mesh(const trp_mesh *mesh)
{
    shape made = {.index_count = (GLsizei)mesh->index_count};
    glGenVertexArrays(1, &made.vertex_array);
    glBindVertexArray(made.vertex_array);
    glGenBuffers(COUNT_OF(made.buffers), made.buffers);
    add_floats(made.buffers[0], 0, 3, mesh->positions, mesh->vertex_count);
    add_floats(made.buffers[1], 1, 3, mesh->normals, mesh->vertex_count);
    add_floats(made.buffers[2], 2, 2, mesh->uvs, mesh->vertex_count);
    if (mesh->influences) {
        const GLsizei stride = (GLsizei)(mesh->influence_sets * sizeof(trp_influences));
        glBindBuffer(GL_ARRAY_BUFFER, made.buffers[3]);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)mesh->vertex_count * stride, mesh->influences, GL_STATIC_DRAW);
        glVertexAttribIPointer(3, 4, GL_UNSIGNED_SHORT, stride, NULL);
        glVertexAttribPointer(4, 4, GL_FLOAT, GL_FALSE, stride, (const void *)offsetof(trp_influences, weight));
        glEnableVertexAttribArray(3);
        glEnableVertexAttribArray(4);
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, made.buffers[4]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(mesh->index_count * sizeof(uint32_t)), mesh->indices,
                 GL_STATIC_DRAW);
    return made;
}

shape shape_of_diamond(void)
{
    static const trp_vec3 TIPS[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    static const uint32_t FACES[] = {0, 1, 2, 2, 1, 3, 3, 1, 5, 5, 1, 0, 2, 4, 0, 3, 4, 2, 5, 4, 3, 0, 4, 5};
    return shape_of_mesh(&(trp_mesh){.vertex_count = COUNT_OF(TIPS),
                                     .index_count = COUNT_OF(FACES),
                                     .positions = TIPS,
                                     .normals = TIPS,
                                     .indices = FACES});
}

shape shape_of_ground(trp_vec3 center)
{
    static trp_vec3 positions[GROUND_SIDE * GROUND_SIDE], normals[GROUND_SIDE * GROUND_SIDE];
    static uint32_t indices[(GROUND_SIDE - 1) * (GROUND_SIDE - 1) * 6];
    const uint32_t corners[] = {0, GROUND_SIDE, 1, 1, GROUND_SIDE, GROUND_SIDE + 1};
    const float half_side_m = (GROUND_SIDE - 1) / 4.0F;
    uint32_t index_count = 0;
    for (uint32_t i = 0; i < COUNT_OF(positions); i++) {
        const uint32_t column = i % GROUND_SIDE, row = i / GROUND_SIDE;
        const float x = roundf(center.x) - half_side_m + (float)column / 2;
        const float z = roundf(center.z) - half_side_m + (float)row / 2;
        positions[i] = (trp_vec3){x, terrain_height(x, z), z};
        normals[i] = terrain_normal(x, z);
        for (uint32_t k = 0; k < COUNT_OF(corners) && column + 1 < GROUND_SIDE && row + 1 < GROUND_SIDE; k++)
            indices[index_count++] = i + corners[k];
    }
    return shape_of_mesh(&(trp_mesh){.vertex_count = COUNT_OF(positions),
                                     .index_count = index_count,
                                     .positions = positions,
                                     .normals = normals,
                                     .indices = indices});
}

void shape_draw(const shape *self)
{
    glBindVertexArray(self->vertex_array);
    glDrawElements(GL_TRIANGLES, self->index_count, GL_UNSIGNED_INT, NULL);
}

void shape_destroy(const shape *self)
{
    glDeleteVertexArrays(1, &self->vertex_array);
    glDeleteBuffers(COUNT_OF(self->buffers), self->buffers);
}
