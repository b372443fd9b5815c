/* A reader with no file, for testing the readers' services and for baking a source scene built in code. */
#ifndef TESTS_SUPPORT_BARE_READER_H
#define TESTS_SUPPORT_BARE_READER_H

#include "import/reader.h"

typedef struct bare_reader {
    trp_reader reader;
    trp_import_desc desc;
    trp_source source;
    trp_arena arena, scratch;
    trp_warning_list warnings;
    trp_error error;
} bare_reader;

/* The source starts empty, and the limits are generous. */
void bare_reader_open(bare_reader *bare, const char *path, const trp_allocator *allocator);
void bare_reader_close(bare_reader *bare);

/* Prepares and bakes the source. The caller destroys *asset whatever the status. */
trp_status bare_reader_bake(bare_reader *bare, trp_asset **asset, trp_error *err);

#endif
