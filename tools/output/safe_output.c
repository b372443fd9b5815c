#include "safe_output.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "failure/failure.h"

bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

trp_status check_writable(const char *path, trp_error *err)
{
    struct stat existing;
    if (stat(path, &existing) == 0 && !S_ISREG(existing.st_mode)) {
        /* A pipe or a device is written to as it is. */
        return S_ISDIR(existing.st_mode) ? fail_with(err, TRP_ERR_IO, "%.300s: cannot write it: it is a folder", path)
                                         : TRP_OK;
    }
    const char *slash = strrchr(path, '/');
    char folder[4096];
    snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    if (access(folder, W_OK) == 0)
        return TRP_OK;
    return fail_with(err, TRP_ERR_IO, "%.300s: cannot write it: %s", path,
                     errno == ENOENT ? "its folder does not exist" : strerror(errno));
}

static const int ENDING_SIGNALS[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

enum {
    SIGNAL_COUNT = sizeof ENDING_SIGNALS / sizeof ENDING_SIGNALS[0]
};

static struct sigaction usual_actions[SIGNAL_COUNT];
static volatile sig_atomic_t waiting_signal;
static uint32_t hold_count;

/* A handler, and not a mask, because a signal may land on any thread, such as the graphics driver's. */
static void note_signal(int number)
{
    waiting_signal = number;
}

void hold_signals(void)
{
    if (hold_count++ != 0)
        return;
    struct sigaction noting = {.sa_handler = note_signal};
    sigemptyset(&noting.sa_mask);
    waiting_signal = 0;
    for (size_t i = 0; i < SIGNAL_COUNT; i++)
        sigaction(ENDING_SIGNALS[i], &noting, &usual_actions[i]);
}

void release_signals(void)
{
    if (--hold_count != 0)
        return;
    for (size_t i = 0; i < SIGNAL_COUNT; i++)
        sigaction(ENDING_SIGNALS[i], &usual_actions[i], NULL);
    if (waiting_signal != 0)
        raise(waiting_signal);
}
