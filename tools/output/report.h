/* What the tool says to a person. Text from a file or the command line never reaches a terminal as control codes. */
#ifndef OUTPUT_REPORT_H
#define OUTPUT_REPORT_H

#include <stdio.h>

#include "failure/failure.h"

typedef enum exit_status {
    EXIT_OK = 0,
    EXIT_FAILED = 1,
    EXIT_WRONG_CALL = 2
} exit_status;

/* Control characters, and bytes that are not UTF-8, come out as '?'. */
void print_text(FILE *out, const char *text);

/* One line on standard error. The first gives EXIT_FAILED. */
exit_status report_failure(const char *format, ...) TOOL_PRINTF(1);
void report_warning(const char *format, ...) TOOL_PRINTF(1);

/* Once work has taken half a second, keeps one line of progress on standard error, if that is a terminal. */
typedef struct progress_line {
    double next_update_s; /* 0 until the first call */
    bool shown;
} progress_line;

void progress_show(void *line, const char *stage, float done);
void progress_clear(progress_line *line);

#endif
