#include "tool/run_tool.h"

#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "support/test.h"

extern char **environ;

static const char *read_back(FILE *file, char *text, size_t capacity)
{
    rewind(file);
    text[fread(text, 1, capacity - 1, file)] = '\0';
    fclose(file);
    return text;
}

static tool_result run(const char *path, const char *const *words)
{
    static char output_text[1 << 20], error_text[1 << 16];
    FILE *output = tmpfile(), *errors = tmpfile();
    require(output && errors, "cannot make temporary files");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(errors), STDERR_FILENO);
    pid_t child;
    int ending = 0;
    require(posix_spawn(&child, path, &actions, NULL, (char *const *)words, environ) == 0 &&
                waitpid(child, &ending, 0) == child,
            "cannot run %s", path);
    posix_spawn_file_actions_destroy(&actions);
    return (tool_result){WIFEXITED(ending) ? WEXITSTATUS(ending) : -1,
                         read_back(output, output_text, sizeof output_text),
                         read_back(errors, error_text, sizeof error_text)};
}

tool_result run_program(const char *const *words)
{
    return run(words[0], words);
}

tool_result run_tool(const char *const *words)
{
    return run(TOOL_PATH, words);
}

void expect_run(tool_result result, int status, const char *errors_part)
{
    require(result.status == status && strstr(result.errors, errors_part) && !strstr(result.errors, "Sanitizer"),
            "status %d, '%s'; expected %d, '%s'", result.status, result.errors, status, errors_part);
}

void write_text_file(const char *path, const char *text)
{
    assert_ok(trp_file_write(path, (trp_bytes){(const uint8_t *)text, strlen(text)}, ERR));
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool files_are_equal(const char *first, const char *second)
{
    trp_arena arena = trp_arena_make(NULL);
    trp_bytes a, b;
    assert_ok(trp_file_read(first, NULL, UINT64_MAX, &arena, &a, ERR));
    assert_ok(trp_file_read(second, NULL, UINT64_MAX, &arena, &b, ERR));
    const bool equal = a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
    trp_arena_free(&arena);
    return equal;
}
