/* The tool's commands. Each has a file of its own, and main.c lists them. */
#ifndef TOOL_COMMANDS_H
#define TOOL_COMMANDS_H

#include "arguments.h"

typedef struct command {
    const char *name;
    const char *summary;
    const char *const *help; /* paragraphs, up to a NULL */
    exit_status (*run)(arguments *args);
} command;

extern const command info_command;
extern const command init_command;
extern const command bake_command;
extern const command pose_command;
extern const command render_command;
extern const command view_command;
extern const command sprite_command;
extern const command sheet_command;
extern const command bench_command;

#endif
