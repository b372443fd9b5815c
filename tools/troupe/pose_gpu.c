#include "pose_gpu.h"

#include <stdlib.h>

#include <troupe/crowd.h>

#include "failure/failure.h"
#include "headless/headless.h"

struct gpu_poser {
    headless *context;
    trp_gl *gl;
    trp_crowd *crowd;
};

trp_status gpu_poser_create(graphics_backend backend, trp_animator *animator, gpu_poser **poser, trp_error *err)
{
    gpu_poser *self = *poser = calloc(1, sizeof *self);
    if (!self)
        return out_of_memory(err);
    trp_status status = headless_create_on(backend, 1, 1, &self->context, err);
    if (status == TRP_OK)
        status = graphics->create_gpu(TRP_DESC(trp_gl_desc, .get_function = headless_get_function), &self->gl, err);
    return status == TRP_OK ? trp_crowd_create(self->gl, animator, NULL, &self->crowd, err) : status;
}

void gpu_poser_destroy(gpu_poser *poser)
{
    if (!poser)
        return;
    trp_crowd_destroy(poser->crowd);
    graphics->destroy_gpu(poser->gl);
    headless_destroy(poser->context);
    free(poser);
}

trp_status gpu_poser_joints(gpu_poser *poser, trp_mat34 *model, trp_error *err)
{
    return trp_crowd_read_joints(poser->crowd, 0, model, err);
}

trp_status gpu_poser_vertices(gpu_poser *poser, uint32_t mesh, trp_vec3 *positions, trp_error *err)
{
    return trp_crowd_read_vertices(poser->crowd, 0, mesh, positions, NULL, err);
}
