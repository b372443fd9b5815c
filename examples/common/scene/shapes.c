#include "shapes.h"

#include "common/common.h"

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

shape shape_of_box(void)
{
    trp_vec3 positions[24], normals[24];
    uint32_t indices[36];
    for (uint32_t corner = 0; corner < 24; corner++) {
        const uint32_t axis = corner / 8;
        float at[3], out[3] = {0};
        for (uint32_t i = 0; i < 3; i++)
            at[(axis + 1 + i) % 3] = corner >> i & 1 ? 1 : -1;
        out[axis] = at[axis];
        positions[corner] = (trp_vec3){at[0], at[1], at[2]};
        normals[corner] = (trp_vec3){out[0], out[1], out[2]};
    }
    for (uint32_t i = 0; i < 36; i++)
        indices[i] = i / 6 * 4 + i % 6 / 3 + i % 3;
    return shape_of_mesh(&(trp_mesh){
        .vertex_count = 24, .index_count = 36, .positions = positions, .normals = normals, .indices = indices});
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
