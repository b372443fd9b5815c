#include "import/reader.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

#include "base/utf8.h"

enum {
    MOST_WARNINGS = 200,
    LONGEST_WARNING = 2000
};

trp_status trp_warn(trp_reader *reader, const char *format, ...)
{
    trp_warning_list *warnings = reader->warnings;
    if (warnings->count > MOST_WARNINGS)
        return TRP_OK;

    char text[LONGEST_WARNING] = "there are more warnings, which are not listed";
    if (warnings->count < MOST_WARNINGS) {
        va_list arguments;
        va_start(arguments, format);
        trp_utf8_format_message(text, sizeof text, format, arguments);
        va_end(arguments);
    }
    for (uint32_t i = 0; i < warnings->count; i++) {
        if (strcmp(warnings->items[i], text) == 0)
            return TRP_OK;
    }
    const char *kept = trp_arena_string(reader->arena, text, strlen(text));
    const char **slot = kept ? TRP_PUSH(reader->arena, warnings) : NULL;
    if (!slot)
        return TRP_FAIL_MEMORY(reader->err);
    *slot = kept;
    return TRP_OK;
}

void trp_report_progress(const trp_reader *reader, const char *stage, double done)
{
    if (reader->desc->progress)
        reader->desc->progress(reader->desc->progress_user, stage, (float)done);
}

trp_status trp_check_limit(const trp_reader *reader, uint64_t count, uint64_t limit, const char *what,
                           const char *field)
{
    if (count <= limit)
        return TRP_OK;
    return TRP_FAIL(reader->err, TRP_ERR_LIMIT, "%" PRIu64 " %s, limit is %" PRIu64 ": raise %s", count, what, limit,
                    field);
}

trp_status trp_reserve_decompressed(trp_reader *reader, uint64_t size)
{
    const uint64_t total =
        size > UINT64_MAX - reader->decompressed_bytes ? UINT64_MAX : reader->decompressed_bytes + size;
    TRP_TRY(TRP_CHECK_LIMIT(reader, max_decompressed_bytes, total, "bytes once decompressed"));
    reader->decompressed_bytes = total;
    return TRP_OK;
}

trp_status trp_add_material(trp_reader *reader, const trp_material *material)
{
    TRP_TRY(trp_reserve_decompressed(reader, sizeof *material));
    trp_material *added = TRP_PUSH(reader->arena, &reader->source->materials);
    if (!added)
        return TRP_FAIL_MEMORY(reader->err);
    *added = *material;
    return TRP_OK;
}
