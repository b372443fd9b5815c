/* The options of every command that opens a file, and the opening itself. */
#ifndef TOOL_IMPORT_OPTIONS_H
#define TOOL_IMPORT_OPTIONS_H

#include <troupe/import.h>

#include "clip_options.h"
#include "sprite_options.h"

enum {
    MOST_OUTPUTS = 4
};

/* Zero is the default. */
typedef struct import_options {
    trp_import_desc desc;
    trp_import_limits limits;
    sprite_options sprites;
    clip_lists lists;
    const char *text; /* read in place of the file; NULL: none */
    bool hide_warnings;
    uint32_t output_count;
    const char *outputs[MOST_OUTPUTS]; /* from declare_output */
} import_options;

/* An import flag as an option and as a project's key. The last has no option. */
typedef struct import_switch {
    const char *option, *key;
    trp_import_flags flag;
} import_switch;

extern const import_switch import_switches[];
extern const char import_options_help[];

bool take_import_option(arguments *args, import_options *options);

/* A word that is no option: first the main file, and then clip files. */
bool take_sources(arguments *args, const char **path, import_options *options);

/* The options with their lists filled in. It points into them. */
trp_import_desc import_desc_of(const import_options *options);

/* Call it before any work, for each file that the command will write, with the files that it will open (NULL is
 * none). It reports an output that is also an input or that cannot be written, and the import then refuses a source
 * that needs the output as a side file. */
exit_status declare_output(arguments *args, const char *output, const char *const *paths, uint32_t path_count,
                           import_options *options);

/* Imports with progress, and prints the warnings. A failure is left for the caller to report. */
trp_status import_asset(const char *path, const import_options *options, trp_asset **asset, trp_error *err);

/* The same, but reports a failure and gives NULL. */
trp_asset *open_asset(const char *path, const import_options *options);

#endif
