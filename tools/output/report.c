#include "report.h"

#include <stdarg.h>
#include <time.h>

#include <unistd.h>

void print_text(FILE *out, const char *text)
{
    while (*text != '\0') {
        const size_t length = printable_length(text);
        fwrite(length != 0 ? text : "?", 1, length != 0 ? length : 1, out);
        text += length != 0 ? length : 1;
    }
}

static void print_line(const char *prefix, const char *format, va_list values)
{
    char line[4096];
    format_message(line, sizeof line, format, values);
    fprintf(stderr, "%s%s\n", prefix, line);
}

exit_status report_failure(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_line("troupe: ", format, values);
    va_end(values);
    return EXIT_FAILED;
}

void report_warning(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_line("troupe: warning: ", format, values);
    va_end(values);
}

static const char erase_line[] = "\r\x1B[K";

void progress_show(void *line, const char *stage, float done)
{
    progress_line *progress = line;
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    const double now_s = (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
    if (progress->next_update_s == 0)
        progress->next_update_s = now_s + 0.5;
    if (now_s < progress->next_update_s || !isatty(STDERR_FILENO))
        return;
    progress->next_update_s = now_s + 0.1;
    progress->shown = true;
    fputs(erase_line, stderr);
    print_text(stderr, stage);
    fprintf(stderr, " %3.0f%%", done * 100);
}

void progress_clear(progress_line *line)
{
    if (line->shown)
        fputs(erase_line, stderr);
    *line = (progress_line){0};
}
