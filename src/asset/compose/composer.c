#include "asset/compose/composer.h"

#include "base/utf8.h"

const char *trp_library_label(trp_composer *composer, uint32_t library)
{
    const char *label = trp_arena_printf(&composer->scratch, "libraries[%u]", library);
    return label ? label : "a library";
}

const char *trp_part_label(trp_composer *composer, uint32_t part)
{
    const char *label =
        composer->part_names ? composer->part_names[part] : trp_arena_printf(&composer->scratch, "parts[%u]", part);
    return label ? label : "a part";
}

trp_status trp_compose_warn(trp_composer *composer, const char *label, const char *text)
{
    char *line = text ? trp_arena_printf(&composer->scratch, "%s: %s", label, text) : NULL;
    if (!line)
        return TRP_FAIL_MEMORY(composer->err);
    trp_utf8_make_printable(line);
    return trp_asset_add_warning(composer->result, line, composer->err);
}
