/* The vertex arrays that the games' scenes are drawn from. */
#ifndef EXAMPLES_SHAPES_H
#define EXAMPLES_SHAPES_H

#include <troupe/asset.h>

#include "headless/headless.h"

typedef struct shape {
    GLuint vertex_array;
    GLuint buffers[5];
    GLsizei index_count;
} shape;

/* Only the positions, the normals and the indices are needed. Up to four joints move each vertex. */
shape shape_of_mesh(const trp_mesh *mesh);

/* From -1 to 1 on each axis. */
shape shape_of_diamond(void);
shape shape_of_box(void);

void shape_draw(const shape *self);
void shape_destroy(const shape *self);

#endif
