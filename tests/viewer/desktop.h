/* The viewer on an X server of the test's own, worked from outside as a user would. */
#ifndef TESTS_VIEWER_DESKTOP_H
#define TESTS_VIEWER_DESKTOP_H

#include <stdbool.h>
#include <stdint.h>

#include <X11/Xlib.h>
#include <sys/types.h>

typedef struct desktop {
    pid_t server, viewer; /* 0: not running */
    Display *display;
    Window window; /* the viewer's */
} desktop;

/* cmocka fixtures: the state is a desktop. */
int start_desktop(void **state);
int stop_desktop(void **state);
int stop_viewer(void **state);

#define START_VIEWER(screen, ...) start_viewer(screen, (const char *const[]){"troupe", "view", __VA_ARGS__, NULL})
void start_viewer(desktop *screen, const char *const *words);

/* Presses Q, and requires an exit status of 0. */
void quit_viewer(desktop *screen);
void expect_viewer_to_quit(desktop *screen);

#define XDOTOOL(...) run_xdotool((const char *const[]){"xdotool", __VA_ARGS__, NULL})
void run_xdotool(const char *const *words);

/* These are in the viewer's window. */
void point_at(const desktop *screen, int x, int y);
void click_at(const desktop *screen, int x, int y);
#define DROP_FILES(screen, ...) drop_files(screen, (const char *const[]){__VA_ARGS__, NULL})
void drop_files(desktop *screen, const char *const *paths);

typedef struct region {
    int x, y;
    unsigned width, height;
} region;

uint32_t count_pixels(const desktop *screen, region part, uint32_t rgb);
uint64_t hash_pixels(const desktop *screen, region part);
bool title_is(const desktop *screen, const char *title);

/* Polls, for far longer than any machine should need. It fails at once if the viewer ends. */
#define WAIT_UNTIL(screen, condition)             \
    for (uint32_t poll = 0; !(condition); poll++) \
    keep_waiting(screen, poll, #condition)
void keep_waiting(desktop *screen, uint32_t polls, const char *condition);

/* The title changes once a frame is on the screen, so a picture taken after it shows what the title says. */
#define WAIT_FOR_TITLE(screen, text) WAIT_UNTIL(screen, title_is(screen, text " - Troupe"))

#endif
