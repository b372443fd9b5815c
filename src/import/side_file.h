/* Files that a source names: buffers, textures and further atlas pages. */
#ifndef TRP_IMPORT_SIDE_FILE_H
#define TRP_IMPORT_SIDE_FILE_H

#include "import/reader.h"

/* Reads into scratch a path that is relative to the source's folder, with / or \ between its parts. One that is
 * missing, or that leaves the folder without TRP_IMPORT_ANY_FOLDER, is TRP_ERR_IO, with the path in the message. */
trp_status trp_read_side_file(trp_reader *reader, const char *path, trp_bytes *bytes);

/* The same for a path that may be stale, such as one from the artist's own machine. It also tries each shorter tail
 * of the path, the usual texture folders, and the name in lower and upper case. */
trp_status trp_find_side_file(trp_reader *reader, const char *path, trp_bytes *bytes);

/* The part after the last / or \. */
const char *trp_path_file_name(const char *path);

/* That without its extension, or NULL when memory runs out. */
char *trp_path_stem(trp_arena *arena, const char *path);

#endif
