#include <stdlib.h>

#include <troupe/pose.h>

#include "commands.h"
#include "options/import_options.h"
#include "options/kernel_option.h"
#include "options/layers.h"
#include "pose_gpu.h"

static const char *const help[] = {
    "Usage: troupe pose FILE [LAYERS] [--vertices] [--gpu [--backend gl|vulkan]] [--kernel NAME] [--exact]\n\n"
    "Prints each node's name and position in model space, in metres and separated by tabs.\n"
    "With no clip, that is the rest pose.\n\n"
    "  --vertices            print `v x y z` for each morphed and skinned vertex instead\n"
    "  --gpu                 read the result back from the shaders that pose a crowd\n"
    "  --backend gl|vulkan   the graphics API for that (default gl)\n"
    "  --kernel NAME         the CPU's code: reference, sse2, avx2, neon or simd128 (default: the fastest)\n"
    "  --exact               give the same bits on every kernel and processor\n",
    layer_options_help,
    import_options_help,
    "Examples:\n"
    "  troupe pose hero.glb --clip walk --time 0.25\n"
    "  troupe pose hero.troupe --clip run --time 0.3 --clip reload --time 1.2 --mask Spine1\n",
    NULL,
};

typedef struct pose_output {
    bool vertices;
    bool gpu;
    graphics_backend backend;
    trp_kernel kernel;
} pose_output;

static void print_joints(const trp_asset *asset, const trp_mat34 *model)
{
    for (uint32_t i = 0; i < trp_asset_get_info(asset)->joint_count; i++) {
        const trp_joint *joint = trp_asset_joint(asset, i);
        if (joint->kind == TRP_JOINT_HELPER)
            continue;
        print_text(stdout, joint->name);
        printf("\t%.9g\t%.9g\t%.9g\n", model[i].m[0][3], model[i].m[1][3], model[i].m[2][3]);
    }
}

/* Character 0 on one evaluator or the other: either the pose is set, or the GPU's is. */
typedef struct poser {
    const trp_asset *asset;
    trp_kernel kernel;
    trp_pose *pose;
    gpu_poser *gpu;
} poser;

static trp_status open_poser(poser *self, trp_animator *animator, pose_output output, trp_error *err)
{
    if (output.gpu)
        return gpu_poser_create(output.backend, animator, &self->gpu, err);
    const trp_status status =
        trp_pose_create(self->asset, TRP_DESC(trp_pose_desc, .kernel = self->kernel), &self->pose, err);
    return status == TRP_OK ? trp_pose_evaluate(self->pose, animator, 0, err) : status;
}

static void close_poser(const poser *self)
{
    trp_pose_destroy(self->pose);
    gpu_poser_destroy(self->gpu);
}

static trp_status skin_mesh(const poser *self, uint32_t mesh, trp_vec3 *positions, trp_error *err)
{
    if (self->gpu)
        return gpu_poser_vertices(self->gpu, mesh, positions, err);
    return trp_skin(self->asset,
                    TRP_DESC(trp_skin_desc, .mesh = mesh, .palette = trp_pose_palette(self->pose),
                             .morph_weights = trp_pose_morphs(self->pose), .positions = positions,
                             .kernel = self->kernel),
                    err);
}

static trp_status print_vertices(const poser *self, trp_error *err)
{
    trp_status status = TRP_OK;
    for (uint32_t i = 0; i < trp_asset_get_info(self->asset)->mesh_count && status == TRP_OK; i++) {
        const trp_mesh *mesh = trp_asset_mesh(self->asset, i);
        if (mesh->flags & TRP_MESH_BONES)
            continue;
        trp_vec3 *positions = calloc(mesh->vertex_count, sizeof *positions);
        if (!positions)
            return out_of_memory(err);
        status = skin_mesh(self, i, positions, err);
        for (uint32_t v = 0; v < mesh->vertex_count && status == TRP_OK; v++)
            printf("v %.9g %.9g %.9g\n", positions[v].x, positions[v].y, positions[v].z);
        free(positions);
    }
    return status;
}

static trp_status print_gpu_joints(const poser *self, trp_error *err)
{
    trp_mat34 *model = calloc(trp_asset_get_info(self->asset)->joint_count, sizeof *model);
    if (!model)
        return out_of_memory(err);
    const trp_status status = gpu_poser_joints(self->gpu, model, err);
    if (status == TRP_OK)
        print_joints(self->asset, model);
    free(model);
    return status;
}

static trp_status print_pose(const trp_asset *asset, trp_animator *animator, pose_output output, trp_error *err)
{
    poser self = {.asset = asset, .kernel = output.kernel};
    trp_status status = open_poser(&self, animator, output, err);
    if (status == TRP_OK && output.vertices)
        status = print_vertices(&self, err);
    else if (status == TRP_OK && output.gpu)
        status = print_gpu_joints(&self, err);
    else if (status == TRP_OK)
        print_joints(asset, trp_pose_model(self.pose));
    close_poser(&self);
    return status;
}

static exit_status pose_asset(const char *path, const trp_asset *asset, layer_options *layers, pose_output output)
{
    if (trp_asset_get_info(asset)->joint_count == 0)
        return report_failure("%s: there is nothing to pose: the file has no nodes", path);
    trp_animator *animator = NULL;
    trp_error err;
    const trp_animator_desc desc = {
        .struct_size = sizeof desc, .flags = TRP_ANIMATOR_NO_GRAPH, .character_count = 1, .layer_count = layers->count};
    if (trp_animator_create(asset, &desc, &animator, &err) != TRP_OK)
        return report_failure("%s: %s", path, err.message);

    exit_status status = EXIT_OK;
    if (bind_layers(layers, asset, animator, &err) != TRP_OK || hold_layers(layers, animator, 0, &err) != TRP_OK ||
        print_pose(asset, animator, output, &err) != TRP_OK)
        status = report_failure("%s: %s", path, err.message);
    trp_animator_destroy(animator);
    return status;
}

static exit_status run(arguments *args)
{
    const char *path = NULL;
    import_options import = {0};
    layer_options layers = {0};
    pose_output output = {0};
    while (next_argument(args)) {
        if (!take_flag(args, "--vertices", &output.vertices) && !take_flag(args, "--gpu", &output.gpu) &&
            !take_choice(args, "--backend", BACKEND_NAMES, &output.backend) &&
            !take_kernel_option(args, &output.kernel) && !take_layer_option(args, &layers) &&
            !take_import_option(args, &import) && !take_operand(args, &path))
            reject_argument(args);
    }
    if (args->wrong || !path)
        return wrong_call(args, "name a file to pose");
    if (!output.gpu && output.backend != BACKEND_GL)
        return wrong_call(args, "--backend needs --gpu");
    if (output.gpu && output.kernel != TRP_KERNEL_FASTEST)
        return wrong_call(args, "--kernel and --exact are for the CPU, and cannot go with --gpu");

    import.desc.flags |= TRP_IMPORT_NO_LEVELS;
    trp_asset *asset = open_asset(path, &import);
    const exit_status status = asset ? pose_asset(path, asset, &layers, output) : EXIT_FAILED;
    trp_asset_destroy(asset);
    return status;
}

const command pose_command = {"pose", "print where the joints or the vertices are at one moment", help, run};
