/* The objects and their hierarchy; then each stage in turn. */
#include "import/ase/ase.h"

#include <string.h>

#include "base/math3d.h"
#include "import/ase/scene.h"

static bool recognises(trp_bytes start)
{
    const char *text = (const char *)start.data;
    return trp_take_word(&(trp_words){.text = text, .at = text, .end = text + start.size}, "*3DSMAX_ASCIIEXPORT");
}

static trp_status read_node_matrix(const trp_ase_file *file, const trp_ase_entry *block, trp_ase_node *node)
{
    static const char *const rows[] = {"TM_ROW0", "TM_ROW1", "TM_ROW2", "TM_ROW3"};
    static const char *const locks[] = {"INHERIT_POS", "INHERIT_ROT", "INHERIT_SCL"};
    trp_vec3 columns[4] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    for (size_t i = 0; i < TRP_COUNT_OF(rows); i++)
        TRP_TRY(trp_ase_vec3(file, block, rows[i], &columns[i]));
    node->world = trp_mat34_from_columns(columns[0], columns[1], columns[2], columns[3]);

    node->inherits_all = true;
    for (size_t i = 0; i < TRP_COUNT_OF(locks); i++) {
        trp_vec3 locked = {0, 0, 0}; /* despite the keyword, 1 means that an axis is not inherited */
        TRP_TRY(trp_ase_vec3(file, block, locks[i], &locked));
        node->inherits_all &= trp_vec3_length(locked) == 0;
    }
    if (trp_mat34_invert(&node->world, &node->from_world))
        return TRP_OK;
    node->from_world = TRP_MAT34_IDENTITY;
    for (uint32_t row = 0; row < 3; row++)
        node->from_world.m[row][3] = -node->world.m[row][3];
    return trp_warn(file->reader,
                    "'%s' has a scale of zero at the exported frame, so the shape of its mesh and the "
                    "places of its children are lost: export another frame",
                    node->label);
}

static bool same_name(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

/* A camera or a light shares its block with its target, and each animation says whose it is. */
static trp_status read_animation(const trp_ase_file *file, const trp_ase_entry *object, const char *target_name,
                                 trp_ase_node *node)
{
    TRP_ASE_EACH (animation, object, "TM_ANIMATION") {
        const char *name = NULL;
        TRP_TRY(trp_ase_name(file, animation, "NODE_NAME", &name));
        if (same_name(name, target_name) == (node->object == NULL))
            TRP_TRY(trp_ase_read_controllers(file, animation, node->label, node->controllers));
    }
    return TRP_OK;
}

static trp_status add_node(trp_ase_scene *scene, const char *name, trp_joint_kind kind, trp_ase_node **node)
{
    trp_reader *reader = scene->file.reader;
    TRP_TRY(TRP_CHECK_LIMIT(reader, max_joints, (uint64_t)scene->nodes.count + 1, "or more nodes"));
    const char *label = name ? name : trp_arena_printf(reader->scratch, "#%u", scene->nodes.count);
    trp_source_node *source_node = TRP_PUSH(reader->arena, &reader->source->nodes);
    *node = TRP_PUSH(reader->scratch, &scene->nodes);
    if (!label || !source_node || !*node)
        return TRP_FAIL_MEMORY(reader->err);
    *source_node = (trp_source_node){.name = name, .parent = TRP_NONE, .kind = kind};
    (*node)->label = label;
    return TRP_OK;
}

static trp_status read_object(trp_ase_scene *scene, const trp_ase_entry *object, trp_joint_kind kind)
{
    const trp_ase_file *file = &scene->file;
    const trp_ase_entry *matrix = trp_ase_find(object, "NODE_TM");
    const trp_ase_entry *target_matrix = matrix ? trp_ase_next(object, matrix, "NODE_TM") : NULL;
    const char *name = NULL, *target_name = NULL, *helper_class = NULL;
    TRP_TRY(trp_ase_name(file, object, "NODE_NAME", &name));
    TRP_TRY(trp_ase_name(file, target_matrix, "NODE_NAME", &target_name));
    TRP_TRY(trp_ase_name(file, object, "HELPER_CLASS", &helper_class));

    trp_ase_node *node = NULL;
    TRP_TRY(add_node(scene, name, same_name(helper_class, "Bone") ? TRP_JOINT_BONE : kind, &node));
    node->object = object;
    TRP_TRY(read_node_matrix(file, matrix, node));
    TRP_TRY(read_animation(file, object, target_name, node));
    if (trp_ase_is(object, "SHAPEOBJECT"))
        TRP_TRY(trp_warn(file->reader, "the lines of shape '%s' are dropped", node->label));
    if (!target_matrix)
        return TRP_OK;
    TRP_TRY(add_node(scene, target_name, TRP_JOINT_TARGET, &node));
    TRP_TRY(read_node_matrix(file, target_matrix, node));
    return read_animation(file, object, target_name, node);
}

/* Groups nest their objects, so this looks at every depth. */
static trp_status read_objects(trp_ase_scene *scene)
{
    const trp_ase_entry *root = scene->file.root;
    for (const trp_ase_entry *entry = root + 1; entry <= root + root->descendant_count; entry++) {
        const bool camera = trp_ase_is(entry, "CAMERAOBJECT"), light = trp_ase_is(entry, "LIGHTOBJECT");
        if (camera || light || trp_ase_is(entry, "GEOMOBJECT") || trp_ase_is(entry, "HELPEROBJECT") ||
            trp_ase_is(entry, "SHAPEOBJECT"))
            TRP_TRY(read_object(scene, entry, camera ? TRP_JOINT_CAMERA : light ? TRP_JOINT_LIGHT : TRP_JOINT_NODE));
    }
    if (scene->nodes.count == 0)
        return TRP_FAIL(scene->file.reader->err, TRP_ERR_TRUNCATED, "the file ends early: it has no objects");
    return TRP_OK;
}

/* Names need not be unique. The exporter walks the tree, so a parent is the last of its name before the child. */
static trp_status find_parent(const trp_ase_scene *scene, uint32_t child)
{
    const char *name = NULL;
    TRP_TRY(trp_ase_name(&scene->file, scene->nodes.items[child].object, "NODE_PARENT", &name));
    trp_source_node *nodes = scene->file.reader->source->nodes.items;
    const uint32_t count = scene->nodes.count;
    for (uint32_t back = 1; name && back < count; back++) {
        const uint32_t candidate = (child + count - back) % count;
        if (same_name(nodes[candidate].name, name)) {
            nodes[child].parent = candidate;
            return TRP_OK;
        }
    }
    if (!name)
        return TRP_OK;
    return trp_warn(scene->file.reader, "the parent '%s' of '%s' is not in the file, so any keys of '%s' are misplaced",
                    name, scene->nodes.items[child].label, scene->nodes.items[child].label);
}

static trp_status read_ase(trp_reader *reader)
{
    reader->source->format = "3ds Max ASE";
    reader->source->axes[1] = TRP_AXIS_Z;
    reader->source->axes[2] = TRP_AXIS_NEGATIVE_Y;
    trp_ase_scene scene = {0};
    TRP_TRY(trp_ase_parse(reader, &scene.file));
    TRP_TRY(read_objects(&scene));
    for (uint32_t i = 0; i < scene.nodes.count; i++)
        TRP_TRY(find_parent(&scene, i));
    TRP_TRY(trp_ase_read_motion(&scene));
    TRP_TRY(trp_ase_warn_of_omissions(&scene.file));
    if (reader->desc->flags & TRP_IMPORT_ANIMATION_ONLY)
        return TRP_OK;
    TRP_TRY(trp_ase_read_materials(&scene));
    for (uint32_t i = 0; i < scene.nodes.count; i++) {
        TRP_TRY(trp_ase_read_mesh(&scene, i));
        trp_report_progress(reader, "reading meshes", (i + 1.0) / scene.nodes.count);
    }
    return TRP_OK;
}

const trp_format trp_ase_format = {.recognises = recognises, .read = read_ase};
