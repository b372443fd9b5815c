/* Drags files onto the viewer as a file manager does, by the XDND protocol. */
#include <stdio.h>

#include <X11/Xatom.h>

#include "support/test.h"
#include "viewer/desktop.h"

enum {
    XDND_VERSION = 5
};

static long atom(const desktop *screen, const char *name)
{
    return (long)XInternAtom(screen->display, name, False);
}

static void tell_viewer(const desktop *screen, const char *message, const long data[5])
{
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = screen->window,
                                .message_type = (Atom)atom(screen, message),
                                .format = 32}};
    memcpy(event.xclient.data.l, data, sizeof event.xclient.data.l);
    XSendEvent(screen->display, screen->window, False, NoEventMask, &event);
}

static void write_uri(const char *path, char *text, size_t capacity)
{
    char *whole = realpath(path, NULL);
    require(whole && strlen(whole) * 3 + 16 < capacity, "cannot drop %s", path);
    text += sprintf(text, "file://");
    for (const char *at = whole; *at != '\0'; at++)
        text += sprintf(text, *at == '/' ? "%c" : "%%%02X", (unsigned char)*at);
    sprintf(text, "\r\n");
    free(whole);
}

static void hand_over(const desktop *screen, const XSelectionRequestEvent *asked, const char *const *paths)
{
    char uri_list[16384] = "";
    for (; *paths; paths++)
        write_uri(*paths, uri_list + strlen(uri_list), sizeof uri_list - strlen(uri_list));
    XChangeProperty(screen->display, asked->requestor, asked->property, asked->target, 8, PropModeReplace,
                    (const unsigned char *)uri_list, (int)strlen(uri_list));
    XEvent reply = {.xselection = {.type = SelectionNotify,
                                   .requestor = asked->requestor,
                                   .selection = asked->selection,
                                   .target = asked->target,
                                   .property = asked->property,
                                   .time = asked->time}};
    XSendEvent(screen->display, asked->requestor, False, NoEventMask, &reply);
}

static bool has_finished(const desktop *screen)
{
    XEvent event;
    return XCheckTypedEvent(screen->display, ClientMessage, &event) &&
           (long)event.xclient.message_type == atom(screen, "XdndFinished");
}

void drop_files(desktop *screen, const char *const *paths)
{
    Display *display = screen->display;
    const Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, (Atom)atom(screen, "XdndSelection"), source, CurrentTime);
    const long from = (long)source;
    tell_viewer(screen, "XdndEnter", (const long[5]){from, XDND_VERSION << 24, atom(screen, "text/uri-list")});
    tell_viewer(screen, "XdndPosition", (const long[5]){from, 0, 0, CurrentTime, atom(screen, "XdndActionCopy")});
    tell_viewer(screen, "XdndDrop", (const long[5]){from, 0, CurrentTime});

    XEvent event;
    WAIT_UNTIL(screen, XCheckTypedEvent(display, SelectionRequest, &event));
    hand_over(screen, &event.xselectionrequest, paths);
    WAIT_UNTIL(screen, has_finished(screen));
    XDestroyWindow(display, source);
}
