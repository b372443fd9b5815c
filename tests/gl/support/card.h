/* An asset whose picture can be worked out by hand. */
#ifndef TESTS_GL_CARD_H
#define TESTS_GL_CARD_H

#include "asset/asset.h"
#include "gl/support/stage.h"

/* A white, matt square from -1 to 1 in X and Y, facing +Z. Mesh 0 is its left half and mesh 1 its right, each with its
 * own material. Texture 0, which neither uses yet, is one opaque red pixel beside one clear green pixel, and runs
 * across the whole square. The caller destroys the asset, and may change it first. */
trp_asset *make_card(void);

/* The same, with a morph that raises the top of the left half by 1 m. */
trp_asset *make_morphing_card(void);

/* Looks at the origin from z = 5, and sees 4 m from top to bottom, and depths from z = 4 to z = -4. */
trp_camera card_camera(void);

/* A crowd of one card for a whole group of tests, since its shaders take a while to build. */
typedef struct studio {
    void *context;
    trp_asset *card;
    stage set;
    trp_camera camera; /* card_camera */
    picture image;
} studio;

/* For cmocka_run_group_tests. A test's state is then the studio. */
int open_studio(void **state);
int close_studio(void **state);

enum {
    CARD_SIDE_PIXELS = STAGE_HEIGHT / 2,
    CARD_PIXELS = CARD_SIDE_PIXELS * CARD_SIDE_PIXELS
};

/* Until there are `count`, each of 2 x 2 pixels to card_camera and hiding no other. */
void add_small_cards(trp_crowd *crowd, const trp_animator *animator, uint32_t count);

/* The pixel that card_camera has at a point. */
const uint8_t *pixel_at(const picture *image, float x, float y);

#define assert_color(pixel, red, green, blue) \
    do {                                      \
        const uint8_t *color = (pixel);       \
        assert_near(color[0], red, 1.5);      \
        assert_near(color[1], green, 1.5);    \
        assert_near(color[2], blue, 1.5);     \
    } while (0)

#endif
