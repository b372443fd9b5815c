#include <stdlib.h>

#include <troupe/pose.h>

#include "commands.h"
#include "import_options.h"
#include "layers.h"

static const char *const help[] = {
    "Usage: troupe pose FILE [LAYERS] [--vertices]\n\n"
    "Prints each node's name and position in model space, in metres and separated by tabs.\n"
    "With no clip, that is the rest pose.\n\n"
    "  --vertices            print `v x y z` for each morphed and skinned vertex instead\n",
    layer_options_help,
    import_options_help,
    "Examples:\n"
    "  troupe pose hero.glb --clip walk --time 0.25\n"
    "  troupe pose hero.troupe --clip run --time 0.3 --clip reload --time 1.2 --mask Spine1\n",
    NULL,
};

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

static trp_status print_vertices(const trp_asset *asset, trp_pose *pose, trp_error *err)
{
    trp_status status = TRP_OK;
    for (uint32_t i = 0; i < trp_asset_get_info(asset)->mesh_count && status == TRP_OK; i++) {
        const trp_mesh *mesh = trp_asset_mesh(asset, i);
        if (mesh->flags & TRP_MESH_BONES)
            continue;
        trp_vec3 *positions = calloc(mesh->vertex_count, sizeof *positions);
        if (!positions)
            return out_of_memory(err);
        status = trp_skin(asset,
                          TRP_DESC(trp_skin_desc, .mesh = i, .palette = trp_pose_palette(pose),
                                   .morph_weights = trp_pose_morphs(pose), .positions = positions),
                          err);
        for (uint32_t v = 0; v < mesh->vertex_count && status == TRP_OK; v++)
            printf("v %.9g %.9g %.9g\n", positions[v].x, positions[v].y, positions[v].z);
        free(positions);
    }
    return status;
}

static trp_status print_pose(const trp_asset *asset, trp_animator *animator, bool vertices, trp_error *err)
{
    trp_pose *pose = NULL;
    trp_status status = trp_pose_create(asset, NULL, &pose, err);
    if (status == TRP_OK)
        status = trp_pose_evaluate(pose, animator, 0, err);
    if (status == TRP_OK && vertices)
        status = print_vertices(asset, pose, err);
    else if (status == TRP_OK)
        print_joints(asset, trp_pose_model(pose));
    trp_pose_destroy(pose);
    return status;
}

static exit_status pose_asset(const char *path, const trp_asset *asset, layer_options *layers, bool vertices)
{
    if (trp_asset_get_info(asset)->joint_count == 0)
        return report_failure("%s: there is nothing to pose: the file has no nodes", path);
    trp_animator *animator = NULL;
    trp_error err;
    const trp_animator_desc desc = {.struct_size = sizeof desc, .character_count = 1, .layer_count = layers->count};
    if (trp_animator_create(asset, &desc, &animator, &err) != TRP_OK)
        return report_failure("%s: %s", path, err.message);

    exit_status status = bind_layers(layers, path, asset, animator) ? EXIT_OK : EXIT_FAILED;
    if (status == EXIT_OK &&
        (hold_layers(layers, animator, 0, &err) != TRP_OK || print_pose(asset, animator, vertices, &err) != TRP_OK))
        status = report_failure("%s: %s", path, err.message);
    trp_animator_destroy(animator);
    return status;
}

static exit_status run(arguments *args)
{
    const char *path = NULL;
    import_options import = {0};
    layer_options layers = {0};
    bool vertices = false;
    while (next_argument(args)) {
        if (!take_flag(args, "--vertices", &vertices) && !take_layer_option(args, &layers) &&
            !take_import_option(args, &import) && !take_operand(args, &path))
            reject_argument(args);
    }
    if (args->wrong || !path)
        return wrong_call(args, "name a file to pose");

    trp_asset *asset = open_asset(path, &import);
    const exit_status status = asset ? pose_asset(path, asset, &layers, vertices) : EXIT_FAILED;
    trp_asset_destroy(asset);
    return status;
}

const command pose_command = {"pose", "print where the joints or the vertices are at one moment", help, run};
