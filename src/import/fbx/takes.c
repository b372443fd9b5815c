/* Finds which curves drive which properties: in animation stacks, or in a legacy file's takes. */
#include "import/fbx/scene.h"

typedef struct take_reader {
    fbx_scene *scene;
    fbx_take *take;
    fbx_curve **curves; /* by object, once read */
} take_reader;

static const fbx_layer BASE_LAYER = {.blend = FBX_BLEND_REPLACE, .weight_percent = 100};

static trp_status start_take(take_reader *r, trp_bytes name)
{
    r->take = TRP_PUSH(r->scene->reader->scratch, &r->scene->takes);
    if (!r->take)
        return TRP_FAIL_MEMORY(r->scene->reader->err);
    return name.size ? trp_fbx_copy_name(&r->scene->document, name, &r->take->name) : TRP_OK;
}

/* Uses the stated range if there is one, and otherwise that of the keys. */
static trp_status finish_take(take_reader *r, int64_t start, int64_t stop)
{
    fbx_take *take = r->take;
    double first = INFINITY, last = -INFINITY;
    for (uint32_t i = 0; i < take->drivers.count * 3; i++) {
        const fbx_curve *curve = take->drivers.items[i / 3].curves[i % 3];
        if (curve) {
            first = fmin(first, curve->keys[0].time);
            last = fmax(last, curve->keys[curve->key_count - 1].time);
        }
    }
    const bool stated = stop > start || (stop == start && start != 0) || first > last;
    take->start_s = stated ? (double)start / r->scene->ticks_per_second : first;
    take->stop_s = stated ? (double)TRP_MAX(start, stop) / r->scene->ticks_per_second : last;
    return TRP_CHECK_LIMIT(r->scene->reader, max_clip_seconds, (uint64_t)ceil(take->stop_s - take->start_s),
                           "seconds in a clip");
}

/* The slot of an object's property, or TRP_NONE if it has no part in the pose. */
static uint32_t find_slot(const fbx_scene *scene, const fbx_object *object, trp_bytes property)
{
    if (object->index == TRP_NONE)
        return TRP_NONE;
    if (object->type == FBX_BLEND_CHANNEL)
        return fbx_is(property, "DeformPercent") ? fbx_channel_slot(scene, object->index) : TRP_NONE;
    if (object->type != FBX_MODEL && object->type != FBX_GEOMETRY)
        return TRP_NONE;
    const fbx_part part = trp_fbx_part_named(property);
    if (object->type == FBX_MODEL && part != FBX_PART_COUNT)
        return fbx_node_slot(object->index, part);
    for (uint32_t i = 0; i < scene->channels.count; i++) {
        const fbx_channel *channel = &scene->channels.items[i];
        if (!channel->owner && channel->geometry == scene->nodes.items[object->index].geometry &&
            fbx_same(channel->name, property))
            return fbx_channel_slot(scene, i);
    }
    return TRP_NONE;
}

/* A driver that leaves the property at its rest value. */
static fbx_driver resting_driver(const fbx_scene *scene, uint32_t slot, const fbx_layer *layer)
{
    const uint32_t first_channel = fbx_channel_slot(scene, 0);
    if (slot >= first_channel)
        return (fbx_driver){slot, layer, .values = {scene->channels.items[slot - first_channel].rest_percent}};
    const trp_vec3 rest = scene->nodes.items[slot / FBX_PART_COUNT].chain.parts[slot % FBX_PART_COUNT];
    return (fbx_driver){slot, layer, .values = {rest.x, rest.y, rest.z}};
}

static trp_status add_driver(take_reader *r, const fbx_driver *driver)
{
    trp_reader *reader = r->scene->reader;
    TRP_TRY(trp_reserve_decompressed(reader, sizeof *driver));
    fbx_driver *added = TRP_PUSH(reader->scratch, &r->take->drivers);
    if (!added)
        return TRP_FAIL_MEMORY(reader->err);
    *added = *driver;
    return TRP_OK;
}

/* Whether a property that has no slot still changes how the model looks. */
static bool is_missed(const fbx_object *object, trp_bytes property)
{
    if (object->type == FBX_MODEL)
        return fbx_is(property, "Visibility") || (property.size > 9 && memcmp(property.data, "Geometric", 9) == 0);
    return object->type == FBX_MATERIAL || object->type == FBX_TEXTURE;
}

static trp_status warn_if_moving(const take_reader *r, const fbx_driver *driver, trp_bytes property)
{
    for (uint32_t i = 0; i < 3; i++) {
        if (driver->curves[i] && !driver->curves[i]->constant)
            return trp_warn(r->scene->reader, "animation of the property '%.*s' is dropped", FBX_QUOTE(property));
    }
    return TRP_OK;
}

/* Gives the driver a curve node's curves, and its values for the components that have none. */
static trp_status read_curve_node(take_reader *r, const fbx_object *curve_node, fbx_driver *driver)
{
    static const char *const COMPONENTS[3] = {"d|X", "d|Y", "d|Z"};
    const fbx_scene *scene = r->scene;
    for (const fbx_record *entry = trp_fbx_first_child(curve_node->properties); entry; entry = entry->next) {
        const trp_bytes name = trp_fbx_text(entry, 0);
        const uint32_t component = fbx_is(name, COMPONENTS[1]) ? 1 : fbx_is(name, COMPONENTS[2]) ? 2 : 0;
        if (name.size > 2 && memcmp(name.data, "d|", 2) == 0)
            driver->values[component] = (float)trp_fbx_real(entry, 4, driver->values[component]);
    }
    FBX_EACH_LINK (link, curve_node->sources, FBX_CURVE) {
        fbx_curve **curve = &r->curves[link->object - scene->document.objects];
        if (!*curve)
            TRP_TRY(trp_fbx_read_curve(&scene->document.tree, link->object->record, scene->ticks_per_second, curve));
        driver->curves[fbx_is(link->property, COMPONENTS[1])   ? 1
                       : fbx_is(link->property, COMPONENTS[2]) ? 2
                                                               : 0] = *curve;
    }
    return TRP_OK;
}

static trp_status bind_curve_node(take_reader *r, const fbx_object *curve_node, const fbx_object *layer_object,
                                  fbx_layer *layer)
{
    for (const fbx_link *link = curve_node->destinations; link; link = link->next) {
        TRP_TRY(trp_reserve_decompressed(r->scene->reader, sizeof *link));
        uint32_t slot = link->property.size ? find_slot(r->scene, link->object, link->property) : TRP_NONE;
        if (slot == TRP_NONE && trp_fbx_next_link(curve_node->sources, FBX_CURVE))
            TRP_TRY(trp_fbx_custom_slot(r->scene, link->object, link->property, &slot));
        fbx_driver driver = {.values = {layer->weight_percent}};
        if (slot != TRP_NONE) {
            driver = resting_driver(r->scene, slot, layer);
            TRP_TRY(read_curve_node(r, curve_node, &driver));
            TRP_TRY(add_driver(r, &driver));
        } else if (link->object == layer_object && fbx_is(link->property, "Weight")) {
            TRP_TRY(read_curve_node(r, curve_node, &driver));
            layer->weight_percent = driver.values[0];
            layer->weight_curve = driver.curves[0];
        } else if (is_missed(link->object, link->property)) {
            TRP_TRY(read_curve_node(r, curve_node, &driver));
            TRP_TRY(warn_if_moving(r, &driver, link->property));
        }
    }
    return TRP_OK;
}

static trp_status read_layer(take_reader *r, const fbx_object *object, bool is_base)
{
    fbx_layer *layer = TRP_COPY(r->scene->reader->scratch, fbx_layer, &BASE_LAYER, 1);
    if (!layer)
        return TRP_FAIL_MEMORY(r->scene->reader->err);
    if (!is_base) {
        if (trp_fbx_integer_property(object, "Mute", 0))
            return TRP_OK;
        const int64_t blend = trp_fbx_integer_property(object, "BlendMode", FBX_BLEND_ADD);
        *layer = (fbx_layer){.blend = blend >= 0 && blend <= FBX_BLEND_MIX ? (fbx_blend)blend : FBX_BLEND_REPLACE,
                             .composes_rotation = trp_fbx_integer_property(object, "RotationAccumulationMode", 0) == 0,
                             .multiplies_scale = trp_fbx_integer_property(object, "ScaleAccumulationMode", 0) == 0,
                             .weight_percent = (float)trp_fbx_real_property(object, "Weight", 100)};
    }
    FBX_EACH_LINK (link, object->sources, FBX_CURVE_NODE)
        TRP_TRY(bind_curve_node(r, link->object, object, layer));
    return TRP_OK;
}

static const fbx_record *first_take(const fbx_scene *scene)
{
    return trp_fbx_first_child(trp_fbx_child(&scene->document.tree.root, "Takes"));
}

static trp_status read_stack(take_reader *r, const fbx_object *stack)
{
    TRP_TRY(start_take(r, stack->name));
    const fbx_link *base = trp_fbx_next_link(stack->sources, FBX_LAYER);
    FBX_EACH_LINK (link, stack->sources, FBX_LAYER)
        TRP_TRY(read_layer(r, link->object, link == base));

    int64_t start = trp_fbx_integer_property(stack, "LocalStart", 0);
    int64_t stop = trp_fbx_integer_property(stack, "LocalStop", 0);
    for (const fbx_record *take = first_take(r->scene); take && start == 0 && stop == 0; take = take->next) {
        if (fbx_is(take->name, "Take") && fbx_same(trp_fbx_text(take, 0), stack->name)) {
            start = trp_fbx_integer(trp_fbx_child(take, "LocalTime"), 0, 0);
            stop = trp_fbx_integer(trp_fbx_child(take, "LocalTime"), 1, 0);
        }
    }
    return finish_take(r, start, stop);
}

static trp_status read_legacy_component(const take_reader *r, const fbx_record *channel, uint32_t component,
                                        fbx_driver *driver)
{
    driver->values[component] = (float)trp_fbx_real(trp_fbx_child(channel, "Default"), 0, driver->values[component]);
    if (!trp_fbx_child(channel, "Key"))
        return TRP_OK;
    return trp_fbx_read_curve(&r->scene->document.tree, channel, r->scene->ticks_per_second,
                              &driver->curves[component]);
}

/* A channel holds either keys of its own, or one channel for each component. */
static trp_status read_legacy_property(take_reader *r, const fbx_object *object, trp_bytes property,
                                       const fbx_record *channel)
{
    uint32_t slot = find_slot(r->scene, object, property);
    if (slot == TRP_NONE && trp_fbx_child(channel, "Key"))
        TRP_TRY(trp_fbx_custom_slot(r->scene, object, property, &slot));
    if (slot == TRP_NONE && !is_missed(object, property))
        return TRP_OK;
    fbx_driver driver = slot == TRP_NONE ? (fbx_driver){0} : resting_driver(r->scene, slot, &BASE_LAYER);
    TRP_TRY(read_legacy_component(r, channel, 0, &driver));
    for (const fbx_record *child = channel->first_child; child; child = child->next) {
        const int64_t letter = trp_fbx_integer(child, 0, 0);
        if (fbx_is(child->name, "Channel") && letter >= 'X' && letter <= 'Z')
            TRP_TRY(read_legacy_component(r, child, (uint32_t)(letter - 'X'), &driver));
    }
    return slot == TRP_NONE ? warn_if_moving(r, &driver, property) : add_driver(r, &driver);
}

static trp_status read_legacy_object(take_reader *r, const fbx_object *object, const fbx_record *record)
{
    for (const fbx_record *channel = record->first_child; channel; channel = channel->next) {
        if (!fbx_is(channel->name, "Channel"))
            continue;
        if (!fbx_is(trp_fbx_text(channel, 0), "Transform")) {
            TRP_TRY(read_legacy_property(r, object, trp_fbx_text(channel, 0), channel));
            continue;
        }
        for (const fbx_record *part = channel->first_child; part; part = part->next) {
            const int64_t letter = fbx_is(part->name, "Channel") ? trp_fbx_integer(part, 0, 0) : 0;
            const char *property = letter == 'T' ? "Lcl Translation" : letter == 'R' ? "Lcl Rotation" : "Lcl Scaling";
            if (letter == 'T' || letter == 'R' || letter == 'S')
                TRP_TRY(read_legacy_property(r, object, fbx_bytes(property), part));
        }
    }
    return TRP_OK;
}

static trp_status read_legacy_take(take_reader *r, const fbx_record *take)
{
    TRP_TRY(start_take(r, trp_fbx_text(take, 0)));
    for (const fbx_record *record = take->first_child; record; record = record->next) {
        const fbx_object *object = trp_fbx_find_object(&r->scene->document, record, 0);
        if (object)
            TRP_TRY(read_legacy_object(r, object, record));
    }
    const fbx_record *range = trp_fbx_child(take, "LocalTime");
    return finish_take(r, trp_fbx_integer(range, 0, 0), trp_fbx_integer(range, 1, 0));
}

trp_status trp_fbx_read_takes(fbx_scene *scene)
{
    const fbx_document *document = &scene->document;
    take_reader r = {scene, NULL, TRP_NEW(scene->reader->scratch, fbx_curve *, document->object_count)};
    if (!r.curves)
        return TRP_FAIL_MEMORY(scene->reader->err);
    for (uint32_t i = 0; i < document->object_count; i++) {
        if (document->objects[i].type == FBX_STACK)
            TRP_TRY(read_stack(&r, &document->objects[i]));
    }
    for (const fbx_record *take = first_take(scene); take && fbx_is_legacy(document); take = take->next) {
        if (fbx_is(take->name, "Take"))
            TRP_TRY(read_legacy_take(&r, take));
    }
    return TRP_OK;
}
