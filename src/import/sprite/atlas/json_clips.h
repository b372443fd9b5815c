/* What atlas JSON says beyond its frames. Each runs once the frames of every page are in the source. */
#ifndef TRP_IMPORT_SPRITE_ATLAS_JSON_CLIPS_H
#define TRP_IMPORT_SPRITE_ATLAS_JSON_CLIPS_H

#include "import/text/json.h"

/* Aseprite's "frameTags" and "slices", of which the slices come first. meta may be NULL. */
trp_status trp_read_json_tags(trp_reader *reader, const json_t *meta);
trp_status trp_read_json_events(trp_reader *reader, const json_t *meta);
trp_status trp_read_json_slices(trp_reader *reader, const json_t *meta);

typedef struct trp_json_file {
    json_t *root;
} trp_json_file;

/* TexturePacker's "animations" of each page: lists of frame names, which may lie on any page. */
trp_status trp_read_json_animations(trp_reader *reader, const trp_json_file *files, uint32_t file_count);

#endif
