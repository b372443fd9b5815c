/* In the tool, these take the place of two functions that Emscripten's C library gets wrong under node: its realpath
 * knows nothing of Windows' drives, and its isatty takes a pipe for a terminal. */
#include <stddef.h>

/* In node_system.js. */
char *web_real_path(const char *path);
int web_is_terminal(int descriptor);

char *realpath(const char *path, char *resolved);
int isatty(int descriptor);

/* Troupe always has it allocate the result. */
char *realpath(const char *path, char *resolved) /* NOLINT(readability-non-const-parameter): POSIX says so */
{
    return resolved ? NULL : web_real_path(path);
}

int isatty(int descriptor)
{
    return web_is_terminal(descriptor);
}
