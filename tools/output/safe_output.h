/* What keeps a command from harming files: checks before the work, and no interruption in the middle of a write. */
#ifndef OUTPUT_SAFE_OUTPUT_H
#define OUTPUT_SAFE_OUTPUT_H

#include <troupe/base.h>

/* Whether both exist and are one file, under whatever names. */
bool is_same_file(const char *a, const char *b);

/* Fails with TRP_ERR_IO where a write is bound to: the path is a folder, or its folder is missing or read-only. */
trp_status check_writable(const char *path, trp_error *err);

/* Between these two, Ctrl-C and the other signals that end a program wait, so that a write can clean up after itself.
 * A write that is blocked, as on a pipe, fails at once. They may nest, and are for one thread. */
void hold_signals(void);
void release_signals(void);

#endif
