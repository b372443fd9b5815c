#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "commands/commands.h"

/* clang-format off */
static const command *const commands[] = {
    &info_command,
    &init_command,
    &bake_command,
    &pose_command,
#ifndef TOOL_WITHOUT_GPU
    &render_command,
    &view_command,
    &sprite_command,
    &sheet_command,
    &bench_command,
#endif
    NULL
};
/* clang-format on */

static void print_overview(FILE *out)
{
    fputs("Troupe animates game characters and sprites.\n\n"
          "Usage: troupe COMMAND [OPTIONS]\n\n",
          out);
    for (const command *const *each = commands; *each; each++)
        fprintf(out, "  %-8s%s\n", (*each)->name, (*each)->summary);
    fputs("\n`troupe COMMAND --help` gives a command's options and examples.\n"
          "The exit status is 0 on success, 1 for a file or run that failed, and 2 for a wrong call.\n",
          out);
}

static bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static exit_status print_help(const command *chosen)
{
    for (const char *const *paragraph = chosen->help; *paragraph; paragraph++)
        printf("%s%s", paragraph == chosen->help ? "" : "\n", *paragraph);
    return EXIT_OK;
}

static exit_status dispatch(char **words)
{
    if (!words[0]) {
        print_overview(stderr);
        return EXIT_WRONG_CALL;
    }
    if (strcmp(words[0], "--version") == 0) {
        printf("troupe %d.%d.%d\n", TRP_VERSION_MAJOR, TRP_VERSION_MINOR, TRP_VERSION_PATCH);
        return EXIT_OK;
    }
    bool help = strcmp(words[0], "help") == 0 || asks_for_help(words[0]);
    words += help;
    if (!words[0]) {
        print_overview(stdout);
        return EXIT_OK;
    }
    for (char **word = words + 1; *word && strcmp(*word, "--") != 0; word++)
        help = help || asks_for_help(*word);

    for (const command *const *each = commands; *each; each++) {
        arguments args = {.command = (*each)->name, .next = words + 1};
        if (strcmp(words[0], (*each)->name) == 0)
            return help ? print_help(*each) : (*each)->run(&args);
    }
    report_failure("there is no command '%s': see `troupe --help`", words[0]);
    return EXIT_WRONG_CALL;
}

int main(int argc, char **argv)
{
    const exit_status status = dispatch(argv + (argc > 0));
    if (fflush(stdout) != 0 || ferror(stdout))
        return (int)report_failure("cannot write the results: %s", strerror(errno));
    return (int)status;
}
