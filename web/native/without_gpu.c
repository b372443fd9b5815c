/* Takes the place of the tool's pose_gpu.c under node. */
#include "failure/failure.h"
#include "pose_gpu.h"

static trp_status refuse(trp_error *err)
{
    return fail_with(err, TRP_ERR_UNSUPPORTED, "--gpu needs the native tool: the npm package's has no graphics");
}

trp_status gpu_poser_create(graphics_backend backend, trp_animator *animator, gpu_poser **poser, trp_error *err)
{
    (void)backend, (void)animator, (void)poser;
    return refuse(err);
}

void gpu_poser_destroy(gpu_poser *poser)
{
    (void)poser;
}

trp_status gpu_poser_joints(gpu_poser *poser, trp_mat34 *model, trp_error *err)
{
    (void)poser, (void)model;
    return refuse(err);
}

trp_status gpu_poser_vertices(gpu_poser *poser, uint32_t mesh, trp_vec3 *positions, trp_error *err)
{
    (void)poser, (void)mesh, (void)positions;
    return refuse(err);
}
