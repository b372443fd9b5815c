/* Blend shape channels. A channel with in-between shapes becomes one plain morph for each. */
#include "import/fbx/scene.h"

#include <stdlib.h>
#include <string.h>

float trp_fbx_shape_weight(const fbx_channel *channel, uint32_t shape, double percent)
{
    /* The stops are the shapes with the base mesh among them, at zero. The outermost spans go on for ever. */
    const fbx_shape *shapes = channel->shapes;
    uint32_t base = 0;
    while (base < channel->shape_count && shapes[base].full_percent < 0)
        base++;
    uint32_t upper = 1;
    double low = base == 0 ? 0 : shapes[0].full_percent, high;
    for (;; upper++, low = high) {
        high = upper == base ? 0 : shapes[upper - (upper > base)].full_percent;
        if (percent <= high || upper == channel->shape_count)
            break;
    }
    const double share = high > low ? (percent - low) / (high - low) : 0;
    const uint32_t stop = shape + (shape >= base);
    return (float)(stop == upper ? share : stop + 1 == upper ? 1 - share : 0);
}

static int by_full_percent(const void *left, const void *right)
{
    const fbx_shape *a = left, *b = right;
    return (a->full_percent > b->full_percent) - (a->full_percent < b->full_percent);
}

/* The last shape has the channel's name, and an in-between has its percentage after that: "Smile@50". */
static trp_status add_channel(fbx_scene *scene, uint32_t node, fbx_channel channel)
{
    trp_reader *reader = scene->reader;
    const char *name = NULL;
    TRP_TRY(
        trp_reserve_decompressed(reader, (uint64_t)channel.shape_count * (channel.shape_count + channel.name.size)));
    TRP_TRY(trp_fbx_copy_name(&scene->document, channel.name, &name));
    channel.geometry = scene->nodes.items[node].geometry;
    channel.first_morph = reader->source->morphs.count;
    for (uint32_t i = 0; i < channel.shape_count; i++) {
        const long long percent = trp_fbx_real_to_integer(round(channel.shapes[i].full_percent));
        const char *own_name =
            i + 1 == channel.shape_count ? name : trp_arena_printf(reader->arena, "%s@%lld", name, percent);
        trp_source_morph *morph = TRP_PUSH(reader->arena, &reader->source->morphs);
        if (!morph || !own_name)
            return TRP_FAIL_MEMORY(reader->err);
        *morph = (trp_source_morph){own_name, node, trp_fbx_shape_weight(&channel, i, channel.rest_percent)};
    }
    fbx_channel *added = TRP_PUSH(reader->scratch, &scene->channels);
    if (!added)
        return TRP_FAIL_MEMORY(reader->err);
    *added = channel;
    return TRP_OK;
}

static trp_status read_channel(fbx_scene *scene, uint32_t node, fbx_object *object)
{
    trp_reader *reader = scene->reader;
    const double stored_percent = trp_fbx_real(trp_fbx_child(object->record, "DeformPercent"), 0, 0);
    fbx_channel channel = {.name = object->name,
                           .rest_percent = (float)trp_fbx_real_property(object, "DeformPercent", stored_percent)};
    FBX_EACH_LINK (link, object->sources, FBX_SHAPE)
        channel.shape_count++;
    if (channel.shape_count == 0)
        return TRP_OK;

    fbx_reals full;
    TRP_TRY(trp_fbx_reals(&scene->document.tree, reader->scratch, object->record, "FullWeights", &full));
    if (channel.shape_count == 1 && full.count > 1) {
        channel.mask = full;
        full.count = 0;
    }
    channel.shapes = TRP_NEW(reader->scratch, fbx_shape, channel.shape_count);
    if (!channel.shapes)
        return TRP_FAIL_MEMORY(reader->err);
    uint32_t i = 0;
    FBX_EACH_LINK (link, object->sources, FBX_SHAPE) {
        const bool stated = i < full.count && isfinite(full.items[i]);
        channel.shapes[i] =
            (fbx_shape){link->object->record, stated ? full.items[i] : 100.0 * (i + 1) / channel.shape_count};
        i++;
    }
    qsort(channel.shapes, channel.shape_count, sizeof(fbx_shape), by_full_percent);
    object->index = scene->channels.count;
    return add_channel(scene, node, channel);
}

/* A legacy Shape lies beside the vertices, and its weight is the model's property of the same name. */
static trp_status read_legacy_channel(fbx_scene *scene, uint32_t node, const fbx_record *record)
{
    trp_reader *reader = scene->reader;
    const trp_bytes name = trp_fbx_text(record, 0);
    const char *property = trp_arena_string(reader->scratch, (const char *)name.data, name.size);
    fbx_shape *shape = TRP_NEW(reader->scratch, fbx_shape, 1);
    if (!property || !shape)
        return TRP_FAIL_MEMORY(reader->err);
    *shape = (fbx_shape){record, 100};
    const fbx_node *owner = &scene->nodes.items[node];
    const double percent =
        trp_fbx_real_property(owner->model, property, trp_fbx_real_property(owner->geometry, property, 0));
    return add_channel(scene, node,
                       (fbx_channel){.name = name, .rest_percent = (float)percent, .shapes = shape, .shape_count = 1});
}

static trp_status read_node_channels(fbx_scene *scene, uint32_t node)
{
    fbx_object *geometry = scene->nodes.items[node].geometry;
    for (const fbx_record *child = geometry->record->first_child; child; child = child->next) {
        if (fbx_is(child->name, "Shape"))
            TRP_TRY(read_legacy_channel(scene, node, child));
    }
    FBX_EACH_LINK (deformer, geometry->sources, FBX_BLEND_SHAPE) {
        FBX_EACH_LINK (link, deformer->object->sources, FBX_BLEND_CHANNEL) {
            if (link->object->index == TRP_NONE)
                TRP_TRY(read_channel(scene, node, link->object));
            else if (scene->channels.items[link->object->index].geometry != geometry)
                return trp_warn(scene->reader,
                                "blend shape '%.*s' is shared by several meshes, and moves only the first",
                                FBX_QUOTE(link->object->name));
        }
    }
    return TRP_OK;
}

trp_status trp_fbx_read_channels(fbx_scene *scene)
{
    /* Instances share their geometry's morphs, which belong to the first of them. */
    for (uint32_t i = 0; i < scene->nodes.count; i++) {
        fbx_object *geometry = scene->nodes.items[i].geometry;
        if (!geometry || (geometry->index != TRP_NONE && geometry->index != i))
            continue;
        geometry->index = i;
        TRP_TRY(read_node_channels(scene, i));
    }
    return TRP_OK;
}

/* Its flags, which follow its name and type and in newer files a label, have a U for "user". */
static bool is_custom(const fbx_object *object, trp_bytes property)
{
    for (const fbx_record *entry = trp_fbx_first_child(object->properties); entry; entry = entry->next) {
        const trp_bytes flags = trp_fbx_text(entry, fbx_is(entry->name, "P") ? 3 : 2);
        if (fbx_same(trp_fbx_text(entry, 0), property))
            return flags.size != 0 && memchr(flags.data, 'U', flags.size);
    }
    return false;
}

trp_status trp_fbx_custom_slot(fbx_scene *scene, const fbx_object *object, trp_bytes property, uint32_t *slot)
{
    trp_reader *reader = scene->reader;
    *slot = TRP_NONE;
    if (property.size == 0 || !is_custom(object, property))
        return TRP_OK;
    TRP_TRY(trp_reserve_decompressed(reader, scene->channels.count));
    bool is_taken = false;
    for (uint32_t i = 0; i < scene->channels.count; i++) {
        const fbx_channel *channel = &scene->channels.items[i];
        const bool is_namesake = channel->owner && fbx_same(channel->name, property);
        is_taken = is_taken || is_namesake;
        *slot = is_namesake && channel->owner == object ? fbx_channel_slot(scene, i) : *slot;
    }
    if (*slot != TRP_NONE)
        return TRP_OK;

    const char *name = NULL, *owner_name = NULL;
    TRP_TRY(trp_fbx_copy_name(&scene->document, property, &name));
    TRP_TRY(trp_fbx_copy_name(&scene->document, object->name, &owner_name));
    const char *curve_name = is_taken ? trp_arena_printf(reader->arena, "%s.%s", owner_name, name) : name;
    if (curve_name && *curve_name == '\0')
        return TRP_OK;
    fbx_channel *added = curve_name ? TRP_PUSH(reader->scratch, &scene->channels) : NULL;
    if (!added)
        return TRP_FAIL_MEMORY(reader->err);
    *added = (fbx_channel){.name = property,
                           .rest_percent = (float)trp_fbx_real_property(object, name, 0),
                           .owner = object,
                           .curve_name = curve_name};
    *slot = fbx_channel_slot(scene, scene->channels.count - 1);
    return TRP_OK;
}
