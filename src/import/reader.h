/* What a reader is given, and the services that all readers share. */
#ifndef TRP_IMPORT_READER_H
#define TRP_IMPORT_READER_H

#include <troupe/import.h>

#include "base/error.h"
#include "base/file.h"
#include "import/source.h"

typedef TRP_LIST(const char *) trp_warning_list;

typedef struct trp_texture_file {
    const char *path;
    uint32_t texture;
} trp_texture_file;

/* One file being imported. The caller puts the path before any message. */
typedef struct trp_reader {
    const char *path;
    trp_bytes bytes;
    const trp_import_desc *desc;
    trp_import_limits limits; /* with the defaults filled in */
    trp_source *source;
    trp_arena *arena;   /* for the source scene: it lives until the bake ends */
    trp_arena *scratch; /* freed when the reader returns, and it holds `bytes` */
    trp_warning_list *warnings;
    uint64_t decompressed_bytes;
    TRP_LIST(trp_texture_file) texture_files; /* those tried so far */
    trp_error *err;                           /* never NULL */
} trp_reader;

/* A format offers these two. `recognises` sees up to the first TRP_SNIFF_BYTES, with UTF-16 narrowed to ASCII and any
 * byte order mark taken off; it sees all of a JSON object, whose keys come in any order. `read` fills reader->source.
 */
enum {
    TRP_SNIFF_BYTES = 4096
};
typedef struct trp_format {
    bool (*recognises)(trp_bytes start);
    trp_status (*read)(trp_reader *reader);
} trp_format;

/* Warnings are stored in the asset, so they hold no path that depends on the machine. Repeats are dropped. */
trp_status trp_warn(trp_reader *reader, const char *format, ...) TRP_PRINTF(2, 3);

void trp_report_progress(const trp_reader *reader, const char *stage, double done);

/* Fails with "<count> <what>, limit is <limit>: raise <field>" if count is past that field of trp_import_limits. */
#define TRP_CHECK_LIMIT(reader, field, count, what) trp_check_limit(reader, count, (reader)->limits.field, what, #field)
trp_status trp_check_limit(const trp_reader *reader, uint64_t count, uint64_t limit, const char *what,
                           const char *field);

/* Call before allocating for data that is larger than the bytes it comes from. */
trp_status trp_reserve_decompressed(trp_reader *reader, uint64_t size);

trp_status trp_add_material(trp_reader *reader, const trp_material *material);

#endif
