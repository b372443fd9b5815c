/* Pictures that the examples saved, and what they must show. */
#ifndef TESTS_EXAMPLES_SCREENSHOT_H
#define TESTS_EXAMPLES_SCREENSHOT_H

#include <troupe/troupe.h>

typedef struct screenshot {
    trp_asset *asset; /* the caller destroys it */
    int width, height;
    const uint8_t *pixels;
} screenshot;

/* Also deletes the file, so that no later run can pass on an old one. */
screenshot take_screenshot(const char *path);

const uint8_t *pixel_of(const screenshot *picture, int x, int y);

/* The picture must be covered wherever the CPU skins a triangle of that pose, and nowhere else. The view is that of
 * the examples: from one side, on the middle of the model, and as tall as its size. */
void expect_character(const char *path, const trp_asset *asset, trp_pose *pose);

#endif
