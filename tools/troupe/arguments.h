/* Walks a command's words. Options may come anywhere, as `--name value` or `--name=value`, and `--` ends them.
 *
 *     while (next_argument(args)) {
 *         if (!take_flag(args, "--json", &json) && !take_operand(args, &path))
 *             reject_argument(args);
 *     }
 *     if (args->wrong)
 *         return EXIT_WRONG_CALL;
 *
 * Each take_ function says whether the present word was its own. A bad value is reported, and ends the loop. */
#ifndef TOOL_ARGUMENTS_H
#define TOOL_ARGUMENTS_H

#include "output/report.h"

typedef struct arguments {
    const char *command;
    char **next;
    const char *word;
    bool options_ended;
    bool wrong;
} arguments;

bool next_argument(arguments *args);

bool take_flag(arguments *args, const char *name, bool *set);
bool take_text(arguments *args, const char *name, const char **value);
bool take_number(arguments *args, const char *name, double lowest, double highest, double *value);
bool take_count(arguments *args, const char *name, uint32_t lowest, uint32_t highest, uint32_t *value);

/* WxH, each from 1 to highest. */
bool take_size(arguments *args, const char *name, uint32_t highest, uint32_t *width, uint32_t *height);

/* choices is like "x|y|z", and *index counts from 0. */
bool take_choice(arguments *args, const char *name, const char *choices, uint32_t *index);

/* A word that is no option, if *value is still NULL. */
bool take_operand(arguments *args, const char **value);

void reject_argument(arguments *args);

/* Reports the call's first fault, and gives EXIT_WRONG_CALL. */
exit_status wrong_call(arguments *args, const char *format, ...) TOOL_PRINTF(2);

/* Whole words only. */
bool parse_number(const char *text, double *value);
bool parse_count(const char *text, uint32_t *value);

#endif
