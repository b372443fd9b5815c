#include "asset/compose/composer.h"

#include <stdio.h>

#include "base/utf8.h"

const char *trp_library_label(trp_composer *composer, uint32_t library)
{
    snprintf(composer->label, sizeof composer->label, "libraries[%u]", library);
    return composer->label;
}

const char *trp_part_label(trp_composer *composer, uint32_t part)
{
    snprintf(composer->label, sizeof composer->label, "parts[%u]", part);
    return composer->part_names ? composer->part_names[part] : composer->label;
}

trp_status trp_compose_warn(trp_composer *composer, const char *label, const char *text)
{
    char *line = text ? trp_arena_printf(&composer->scratch, "%s: %s", label, text) : NULL;
    if (!line)
        return TRP_FAIL_MEMORY(composer->err);
    trp_utf8_make_printable(line);
    return trp_asset_add_warning(composer->result, line, composer->err);
}
