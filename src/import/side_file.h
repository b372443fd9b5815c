/* Files that a source names: buffers, textures and further atlas pages. */
#ifndef TRP_IMPORT_SIDE_FILE_H
#define TRP_IMPORT_SIDE_FILE_H

#include "import/reader.h"

/* Reads into scratch a path that is relative to the source's folder, with / or \ between its parts. One that is
 * missing, or that leaves the folder without TRP_IMPORT_ANY_FOLDER, is TRP_ERR_IO, with the path in the message. */
trp_status trp_read_side_file(trp_reader *reader, const char *path, trp_bytes *bytes);

/* Only checks such a path and reports it as a side file, and gives it whole, in the arena. */
trp_status trp_side_file_path(trp_reader *reader, const char *path, const char **joined);

/* trp_read_side_file for a path that may be stale, such as one from the artist's own machine. It also tries each
 * shorter tail of the path, the texture folders in and beside its own, and the name in lower and upper case. */
trp_status trp_find_side_file(trp_reader *reader, const char *path, trp_bytes *bytes);

/* Whether its name ends in .troupe.json. */
bool trp_is_project(const char *path);

/* The part after the last / or \. */
const char *trp_path_file_name(const char *path);

/* That without its extension, or NULL when memory runs out. */
char *trp_path_stem(trp_arena *arena, const char *path);

#endif
