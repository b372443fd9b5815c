#include "import/gltf/document.h"

#include <float.h>
#include <math.h>
#include <string.h>

uint32_t trp_gltf_count(const trp_gltf *gltf, const char *array)
{
    return (uint32_t)json_array_size(json_object_get(gltf->root, array));
}

const json_t *trp_gltf_item(const trp_gltf *gltf, const char *array, uint32_t index)
{
    return json_array_get(json_object_get(gltf->root, array), index);
}

trp_status trp_gltf_for_each(trp_gltf *gltf, const char *array,
                             trp_status (*read)(trp_gltf *gltf, const json_t *item, uint32_t index))
{
    const json_t *items = json_object_get(gltf->root, array);
    if (items && !json_is_array(items))
        return TRP_GLTF_CORRUPT(gltf, "'%s' is not an array", array);
    for (uint32_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        if (!json_is_object(item))
            return TRP_GLTF_CORRUPT(gltf, "%s[%u] is not an object", array, i);
        TRP_TRY(trp_gltf_within(gltf, array, i, read(gltf, item, i)));
    }
    return TRP_OK;
}

static trp_status whole_number(const trp_gltf *gltf, const json_t *value, const char *what, uint32_t *number)
{
    if (!value)
        return TRP_GLTF_CORRUPT(gltf, "'%s' is missing", what);
    if (!trp_json_whole_number(value, number))
        return TRP_GLTF_CORRUPT(gltf, "'%s' is not a whole number from 0 to 2^32 - 2", what);
    return TRP_OK;
}

trp_status trp_gltf_reference(const trp_gltf *gltf, const json_t *value, const char *what, const char *array,
                              uint32_t *index)
{
    TRP_TRY(whole_number(gltf, value, what, index));
    if (*index >= trp_gltf_count(gltf, array))
        return TRP_GLTF_CORRUPT(gltf, "'%s' refers to %s[%u], but there are %u", what, array, *index,
                                trp_gltf_count(gltf, array));
    return TRP_OK;
}

trp_status trp_gltf_required_index(const trp_gltf *gltf, const json_t *object, const char *key, const char *array,
                                   uint32_t *index)
{
    return trp_gltf_reference(gltf, json_object_get(object, key), key, array, index);
}

/* Some exporters write null for what they leave out. */
static bool has(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return value && !json_is_null(value);
}

trp_status trp_gltf_index(const trp_gltf *gltf, const json_t *object, const char *key, const char *array,
                          uint32_t *index)
{
    return has(object, key) ? trp_gltf_required_index(gltf, object, key, array, index) : TRP_OK;
}

trp_status trp_gltf_required_size(const trp_gltf *gltf, const json_t *object, const char *key, uint32_t *size)
{
    return whole_number(gltf, json_object_get(object, key), key, size);
}

trp_status trp_gltf_size(const trp_gltf *gltf, const json_t *object, const char *key, uint32_t *size)
{
    return has(object, key) ? trp_gltf_required_size(gltf, object, key, size) : TRP_OK;
}

static bool to_float(const json_t *number, float *value)
{
    if (!json_is_number(number) || fabs(json_number_value(number)) > FLT_MAX)
        return false;
    *value = (float)json_number_value(number);
    return true;
}

trp_status trp_gltf_float(const trp_gltf *gltf, const json_t *object, const char *key, float *value)
{
    if (has(object, key) && !to_float(json_object_get(object, key), value))
        return TRP_GLTF_CORRUPT(gltf, "'%s' is not a finite number", key);
    return TRP_OK;
}

trp_status trp_gltf_floats(const trp_gltf *gltf, const json_t *object, const char *key, uint32_t count, float *values)
{
    if (!has(object, key))
        return TRP_OK;
    const json_t *array = json_object_get(object, key);
    bool valid = json_is_array(array) && json_array_size(array) == count;
    for (uint32_t i = 0; valid && i < count; i++)
        valid = to_float(json_array_get(array, i), &values[i]);
    return valid ? TRP_OK : TRP_GLTF_CORRUPT(gltf, "'%s' is not an array of %u finite numbers", key, count);
}

trp_status trp_gltf_name(const trp_gltf *gltf, const json_t *value, const char **name)
{
    const char *text = json_string_value(value);
    if (!text || text[0] == '\0')
        return TRP_OK;
    /* A name is copied for each use of what bears it. */
    TRP_TRY(trp_reserve_decompressed(gltf->reader, strlen(text)));
    *name = trp_arena_string(gltf->reader->arena, text, strlen(text));
    return *name ? TRP_OK : TRP_FAIL_MEMORY(gltf->reader->err);
}

const json_t *trp_gltf_extension(const json_t *object, const char *name)
{
    return json_object_get(json_object_get(object, "extensions"), name);
}
