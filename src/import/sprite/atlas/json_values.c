#include "import/sprite/atlas/json_values.h"

#include <math.h>
#include <string.h>

#include "import/text/number.h"

static double within(trp_json_fields *fields, const char *key, double value, double lowest)
{
    if (value >= lowest && value <= INT32_MAX)
        return value;
    if (!fields->wrong_key)
        fields->wrong_key = key;
    return 0;
}

double trp_json_field(trp_json_fields *fields, const json_t *object, const char *key, double absent)
{
    const json_t *member = json_object_get(object, key);
    double value = !member || json_is_null(member) ? absent : json_is_number(member) ? json_number_value(member) : NAN;
    if (json_is_string(member)) {
        const char *text = json_string_value(member), *end = text + json_string_length(member);
        if (trp_parse_number(text, end, false, &value) != end)
            value = NAN;
    }
    return within(fields, key, value, INT32_MIN);
}

int32_t trp_json_signed_field(trp_json_fields *fields, const json_t *object, const char *key, double absent)
{
    return (int32_t)round(trp_json_field(fields, object, key, absent));
}

uint32_t trp_json_unsigned_field(trp_json_fields *fields, const json_t *object, const char *key, double absent)
{
    return (uint32_t)round(within(fields, key, trp_json_field(fields, object, key, absent), 0));
}

trp_status trp_json_check_fields(const trp_reader *reader, const trp_json_fields *fields, const char *kind,
                                 const char *name)
{
    if (!fields->wrong_key)
        return TRP_OK;
    return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "%s '%s' has no valid '%s'", kind, name, fields->wrong_key);
}

trp_status trp_json_name(trp_reader *reader, const json_t *value, size_t index, const char **name)
{
    uint32_t number;
    if (json_is_string(value))
        *name = trp_arena_string(reader->arena, json_string_value(value), strlen(json_string_value(value)));
    else if (trp_json_whole_number(value, &number))
        *name = trp_arena_printf(reader->arena, "%u", number);
    else
        *name = trp_arena_printf(reader->arena, "#%zu", index);
    return *name ? TRP_OK : TRP_FAIL_MEMORY(reader->err);
}

bool trp_json_app_has(const json_t *meta, const char *word)
{
    const char *app = json_string_value(json_object_get(meta, "app"));
    return app && strstr(app, word);
}

bool trp_json_is_from_aseprite(const json_t *meta)
{
    return trp_json_app_has(meta, "aseprite") || trp_json_app_has(meta, "libresprite") ||
           trp_json_app_has(meta, "LibreSprite");
}
