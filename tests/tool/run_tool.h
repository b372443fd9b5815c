/* Runs the built tool as a user would. */
#ifndef TESTS_TOOL_RUN_TOOL_H
#define TESTS_TOOL_RUN_TOOL_H

#include <stdbool.h>

/* The text is valid until the next run. */
typedef struct tool_result {
    int status; /* -1 if it was killed */
    const char *output;
    const char *errors;
} tool_result;

#define RUN_PROGRAM(...) run_program((const char *const[]){__VA_ARGS__, NULL})
tool_result run_program(const char *const *words);

#define RUN_TOOL(...) run_tool((const char *const[]){"troupe", __VA_ARGS__, NULL})
tool_result run_tool(const char *const *words);

/* Fails the test unless the run had that status, and said that on standard error. */
void expect_run(tool_result result, int status, const char *errors_part);

void write_text_file(const char *path, const char *text);
bool file_exists(const char *path);
bool files_are_equal(const char *first, const char *second);

#endif
