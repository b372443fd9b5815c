/* Makes a source node of every Model, and finds its parent and its mesh. */
#include "import/fbx/scene.h"

static bool is_camera(const fbx_object *model)
{
    return fbx_is(model->subtype, "Camera") || fbx_is(model->subtype, "CameraSwitcher") ||
           fbx_is(model->subtype, "CameraStereo");
}

static trp_joint_kind kind_of(const fbx_object *model)
{
    if (fbx_is(model->subtype, "LimbNode") || fbx_is(model->subtype, "Limb") || fbx_is(model->subtype, "Root"))
        return TRP_JOINT_BONE;
    if (is_camera(model))
        return TRP_JOINT_CAMERA;
    if (fbx_is(model->subtype, "Light"))
        return TRP_JOINT_LIGHT;
    if (fbx_is(model->subtype, "Mesh"))
        return TRP_JOINT_NODE;
    FBX_EACH_LINK (link, model->destinations, FBX_MODEL) {
        if (fbx_is(link->property, "LookAtProperty") &&
            (is_camera(link->object) || fbx_is(link->object->subtype, "Light")))
            return TRP_JOINT_TARGET;
    }
    return TRP_JOINT_NODE;
}

static trp_status add_node(fbx_scene *scene, fbx_object *model)
{
    trp_reader *reader = scene->reader;
    TRP_TRY(TRP_CHECK_LIMIT(reader, max_joints, (uint64_t)scene->nodes.count + 1, "or more nodes"));
    model->index = scene->nodes.count;
    fbx_node *node = TRP_PUSH(reader->scratch, &scene->nodes);
    trp_source_node *made = TRP_PUSH(reader->arena, &reader->source->nodes);
    if (!node || !made)
        return TRP_FAIL_MEMORY(reader->err);
    const int64_t inherit = trp_fbx_integer_property(model, "InheritType", FBX_INHERIT_MATRIX);
    *node = (fbx_node){.model = model,
                       .parent = TRP_NONE,
                       .chain = trp_fbx_read_chain(model),
                       .inherit = inherit >= 0 && inherit <= 2 ? (fbx_inherit)inherit : FBX_INHERIT_MATRIX,
                       .compensation = 1,
                       .helper = TRP_NONE};
    *made = (trp_source_node){.parent = TRP_NONE, .kind = kind_of(model)};
    return model->name.size ? trp_fbx_copy_name(&scene->document, model->name, &made->name) : TRP_OK;
}

static trp_status find_parent(const fbx_scene *scene, fbx_node *node)
{
    FBX_EACH_LINK (link, node->model->destinations, FBX_MODEL) {
        if (link->property.size > 0 || link->object->index == node->parent)
            continue;
        if (node->parent != TRP_NONE)
            return trp_warn(scene->reader, "node '%.*s' has several parents, and only the first is kept",
                            FBX_QUOTE(node->model->name));
        node->parent = link->object->index;
    }
    return TRP_OK;
}

static bool has_polygons(const fbx_object *object)
{
    return trp_fbx_child(object->record, "PolygonVertexIndex") != NULL;
}

static trp_bytes attribute_name(const fbx_node *node)
{
    return trp_fbx_text(trp_fbx_child(node->model->record, "NodeAttributeName"), 0);
}

static trp_status find_geometry(fbx_scene *scene)
{
    trp_bytes *names = TRP_NEW(scene->reader->scratch, trp_bytes, scene->nodes.count);
    if (!names)
        return TRP_FAIL_MEMORY(scene->reader->err);
    for (uint32_t i = 0; i < scene->nodes.count; i++) {
        fbx_node *node = &scene->nodes.items[i];
        fbx_object *holder = trp_fbx_first_linked(node->model->sources, FBX_GEOMETRY);
        holder = holder ? holder : node->model;
        node->geometry = has_polygons(holder) ? holder : NULL;

        /* Legacy models that name the same attribute are instances of the first one's mesh. */
        names[i] = fbx_is(node->model->subtype, "Mesh") ? attribute_name(node) : fbx_bytes("");
        for (uint32_t other = 0; names[i].size > 0 && other < i; other++) {
            if (scene->nodes.items[other].geometry && fbx_same(names[other], names[i])) {
                node->geometry = scene->nodes.items[other].geometry;
                break;
            }
        }
    }
    return TRP_OK;
}

static trp_status order_nodes(fbx_scene *scene)
{
    trp_reader *reader = scene->reader;
    const fbx_node *nodes = scene->nodes.items;
    const uint32_t count = scene->nodes.count;
    bool *placed = TRP_NEW(reader->scratch, bool, count);
    scene->parents_first = TRP_NEW(reader->scratch, uint32_t, count);
    if (!placed || !scene->parents_first)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0, total = 0; i < count; i++) {
        uint32_t waiting = 0;
        for (uint32_t n = i; n != TRP_NONE && !placed[n]; n = nodes[n].parent) {
            if (++waiting > count - total)
                return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "node '%.*s' is its own ancestor",
                                FBX_QUOTE(nodes[n].model->name));
        }
        total += waiting;
        for (uint32_t n = i, step = 1; step <= waiting; n = nodes[n].parent, step++) {
            scene->parents_first[total - step] = n;
            placed[n] = true;
        }
    }
    return TRP_OK;
}

trp_status trp_fbx_read_nodes(fbx_scene *scene)
{
    for (uint32_t i = 0; i < scene->document.object_count; i++) {
        if (scene->document.objects[i].type == FBX_MODEL)
            TRP_TRY(add_node(scene, &scene->document.objects[i]));
    }
    for (uint32_t i = 0; i < scene->nodes.count; i++)
        TRP_TRY(find_parent(scene, &scene->nodes.items[i]));
    TRP_TRY(find_geometry(scene));
    return order_nodes(scene);
}
