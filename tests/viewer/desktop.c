#include "viewer/desktop.h"

#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <time.h>

#include <X11/Xutil.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/test.h"

extern char **environ;

enum {
    POLL_NS = 20 * 1000 * 1000,
    MOST_POLLS = 6000
};

static pid_t spawn(const char *program, const char *const *words)
{
    pid_t child = 0;
    require(posix_spawnp(&child, program, NULL, NULL, (char *const *)words, environ) == 0,
            "cannot run %s: `make test` installs what the tests need", program);
    return child;
}

static bool ends_well(pid_t *child)
{
    int ending = -1;
    waitpid(*child, &ending, 0);
    *child = 0;
    return WIFEXITED(ending) && WEXITSTATUS(ending) == 0;
}

/* SDL makes and destroys a few windows while it starts, and asking about one that has gone is no fault. */
static int ignore_error(Display *display, XErrorEvent *error)
{
    (void)display;
    (void)error;
    return 0;
}

int start_desktop(void **state)
{
    static desktop screen;
    *state = &screen;
    int channel[2];
    require(pipe(channel) == 0, "cannot make a pipe");
    char descriptor[16], name[16] = ":";
    snprintf(descriptor, sizeof descriptor, "%d", channel[1]);
    /* The server picks a free number, and writes it once it is ready. It ends with its last client. */
    screen.server = spawn("Xvfb", (const char *const[]){"Xvfb", "-displayfd", descriptor, "-screen", "0", "800x600x24",
                                                        "-nolisten", "tcp", "-terminate", NULL});
    close(channel[1]);
    FILE *answer = fdopen(channel[0], "r");
    require(answer && fscanf(answer, "%14[0-9]", name + 1) == 1, "Xvfb did not start");
    fclose(answer);

    setenv("DISPLAY", name, 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1); /* keeps SDL away from the user's own desktop */
    screen.display = XOpenDisplay(name);
    require(screen.display, "cannot open the display %s", name);
    XSetErrorHandler(ignore_error);
    return 0;
}

int stop_desktop(void **state)
{
    desktop *screen = *state;
    if (screen->display)
        XCloseDisplay(screen->display);
    if (screen->server != 0) {
        kill(screen->server, SIGTERM);
        ends_well(&screen->server);
    }
    return 0;
}

int stop_viewer(void **state)
{
    desktop *screen = *state;
    if (screen->viewer != 0) {
        kill(screen->viewer, SIGKILL);
        ends_well(&screen->viewer);
    }
    return 0;
}

static void read_title(const desktop *screen, Window window, char title[static 256])
{
    XTextProperty text = {0};
    XGetTextProperty(screen->display, window, &text, XInternAtom(screen->display, "_NET_WM_NAME", False));
    snprintf(title, 256, "%s", text.value ? (const char *)text.value : "");
    if (text.value)
        XFree(text.value);
}

bool title_is(const desktop *screen, const char *title)
{
    char shown[256];
    read_title(screen, screen->window, shown);
    return strcmp(shown, title) == 0;
}

static bool has_ended(const desktop *screen)
{
    siginfo_t ending = {0};
    return waitid(P_PID, (id_t)screen->viewer, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 || ending.si_pid != 0;
}

static void pause_between_polls(const desktop *screen, uint32_t polls, const char *condition)
{
    char title[256];
    read_title(screen, screen->window, title);
    require(polls < MOST_POLLS, "gave up waiting for %s; the title is '%s'", condition, title);
    nanosleep(&(const struct timespec){.tv_nsec = POLL_NS}, NULL);
}

void keep_waiting(desktop *screen, uint32_t polls, const char *condition)
{
    require(!has_ended(screen), "the viewer ended before %s", condition);
    pause_between_polls(screen, polls, condition);
}

/* The title gets its dash with the first frame. */
static bool find_window(desktop *screen)
{
    Window root, parent, *windows = NULL;
    unsigned count = 0;
    XQueryTree(screen->display, DefaultRootWindow(screen->display), &root, &parent, &windows, &count);
    for (unsigned i = 0; i < count; i++) {
        char title[256];
        read_title(screen, windows[i], title);
        if (strstr(title, " - Troupe"))
            screen->window = windows[i];
    }
    if (windows)
        XFree(windows);
    return screen->window != None;
}

static bool has_no_window(desktop *screen)
{
    screen->window = None;
    return !find_window(screen);
}

void start_viewer(desktop *screen, const char *const *words)
{
    for (uint32_t poll = 0; !has_no_window(screen); poll++)
        pause_between_polls(screen, poll, "the last viewer's window to go");
    screen->viewer = spawn(TOOL_PATH, words);
    WAIT_UNTIL(screen, find_window(screen));
    XSetInputFocus(screen->display, screen->window, RevertToPointerRoot, CurrentTime);
    XSync(screen->display, False);
}

void quit_viewer(desktop *screen)
{
    XDOTOOL("key", "q");
    expect_viewer_to_quit(screen);
}

void expect_viewer_to_quit(desktop *screen)
{
    for (uint32_t poll = 0; !has_ended(screen); poll++)
        pause_between_polls(screen, poll, "the viewer to quit");
    require(ends_well(&screen->viewer), "the viewer's exit status is not 0");
}

void run_xdotool(const char *const *words)
{
    pid_t child = spawn("xdotool", words);
    require(ends_well(&child), "xdotool %s failed", words[1]);
}

void point_at(const desktop *screen, int x, int y)
{
    char window[24], across[16], down[16];
    snprintf(window, sizeof window, "%lu", screen->window);
    snprintf(across, sizeof across, "%d", x);
    snprintf(down, sizeof down, "%d", y);
    XDOTOOL("mousemove", "--window", window, across, down);
}

void click_at(const desktop *screen, int x, int y)
{
    point_at(screen, x, y);
    XDOTOOL("click", "--delay", "0", "1");
}

typedef struct survey {
    uint32_t matches;
    uint64_t hash;
} survey;

static survey survey_pixels(const desktop *screen, region part, uint32_t rgb)
{
    XImage *image =
        XGetImage(screen->display, screen->window, part.x, part.y, part.width, part.height, AllPlanes, ZPixmap);
    require(image, "cannot read the window");
    survey found = {0};
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const uint32_t pixel = XGetPixel(image, x, y) & 0xFFFFFF;
            found.matches += pixel == rgb;
            found.hash = (found.hash ^ pixel) * UINT64_C(0x100000001B3);
        }
    }
    XDestroyImage(image);
    return found;
}

uint32_t count_pixels(const desktop *screen, region part, uint32_t rgb)
{
    return survey_pixels(screen, part, rgb).matches;
}

uint64_t hash_pixels(const desktop *screen, region part)
{
    return survey_pixels(screen, part, 0).hash;
}
