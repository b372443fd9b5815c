/* What the tool says to a person. Text from a file or the command line never reaches a terminal as control codes. */
#ifndef TOOL_REPORT_H
#define TOOL_REPORT_H

#include <stdio.h>

#include <troupe/base.h>

#ifdef __GNUC__
#define TOOL_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define TOOL_PRINTF(format_at)
#endif

typedef enum exit_status {
    EXIT_OK = 0,
    EXIT_FAILED = 1,
    EXIT_WRONG_CALL = 2
} exit_status;

/* Control characters come out as '?'. */
void print_text(FILE *out, const char *text);

/* One line on standard error. The first gives EXIT_FAILED. */
exit_status report_failure(const char *format, ...) TOOL_PRINTF(1);
void report_warning(const char *format, ...) TOOL_PRINTF(1);

/* Fills in err, whose own message may be among the values, and gives the status. */
trp_status fail_with(trp_error *err, trp_status status, const char *format, ...) TOOL_PRINTF(3);

/* Fills in err for the tool's own allocations, and gives TRP_ERR_MEMORY. */
trp_status out_of_memory(trp_error *err);

/* Once work has taken half a second, keeps one line of progress on standard error, if that is a terminal. */
typedef struct progress_line {
    double next_update_s; /* 0 until the first call */
    bool shown;
} progress_line;

void progress_show(void *line, const char *stage, float done);
void progress_clear(progress_line *line);

#endif
