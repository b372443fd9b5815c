#include "import/sprite/atlas/json_omissions.h"

#include <string.h>

#include "import/sprite/sprites.h"

static bool is_empty(const json_t *value)
{
    return !value || json_is_null(value) || json_is_false(value) || trp_json_equals(value, "") ||
           (json_is_array(value) && json_array_size(value) == 0) ||
           (json_is_object(value) && json_object_size(value) == 0);
}

/* `known` ends with NULL. */
static trp_status warn_of_others(trp_reader *reader, json_t *object, const char *whose, const char *const *known)
{
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at), *const *match = known;
        while (*match && strcmp(*match, key) != 0)
            match++;
        if (!*match && !is_empty(json_object_iter_value(at)))
            TRP_TRY(trp_warn(reader, "left out %s '%s'", whose, key));
    }
    return TRP_OK;
}

trp_status trp_warn_of_frame_members(trp_reader *reader, json_t *frame)
{
    static const char *const known[] = {"filename",   "name",     "frame",   "x",       "y",
                                        "w",          "h",        "rotated", "trimmed", "spriteSourceSize",
                                        "sourceSize", "duration", "anchor",  "pivot",   NULL};
    return warn_of_others(reader, frame, "the frames'", known);
}

static bool has_user_data(const json_t *list, bool text_is_read)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        if ((!text_is_read && !is_empty(json_object_get(item, "data"))) ||
            !is_empty(json_object_get(item, "properties")))
            return true;
    }
    return false;
}

static trp_status warn_of_user_data(trp_reader *reader, const json_t *meta)
{
    const json_t *tags = json_object_get(meta, "frameTags"), *layers = json_object_get(meta, "layers");
    bool found = has_user_data(tags, false) || has_user_data(layers, false) ||
                 has_user_data(json_object_get(meta, "slices"), false);
    for (size_t i = 0; i < json_array_size(layers); i++)
        found = found || has_user_data(json_object_get(json_array_get(layers, i), "cels"), true);
    if (found)
        TRP_TRY(trp_warn(reader, TRP_USER_DATA_WARNING));

    static const char *const known[] = {"name",  "from", "to",         "direction", "repeat",
                                        "color", "data", "properties", "events",    NULL};
    for (size_t i = 0; i < json_array_size(tags); i++)
        TRP_TRY(warn_of_others(reader, json_array_get(tags, i), "the tags'", known));
    return TRP_OK;
}

trp_status trp_warn_of_file_members(trp_reader *reader, json_t *root)
{
    static const char *const known[] = {"frames", "textures", "animations", "meta", NULL};
    TRP_TRY(warn_of_others(reader, root, "the atlas's", known));

    /* Most of "meta" is notes about the exporter. */
    const json_t *meta = json_object_get(root, "meta"),
                 *first_page = json_array_get(json_object_get(root, "textures"), 0);
    if (json_object_get(meta, "normalMap") || json_object_get(meta, "normal_map") ||
        json_object_get(first_page, "normalMap"))
        TRP_TRY(trp_warn(reader, "left out the atlas's normal map"));
    return warn_of_user_data(reader, meta);
}
