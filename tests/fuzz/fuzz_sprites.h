/* What the fuzzers of the sprite readers share. */
#ifndef TESTS_FUZZ_FUZZ_SPRITES_H
#define TESTS_FUZZ_FUZZ_SPRITES_H

#include "fuzz_import.h"

/* Imports the bytes, where any .png beside them is an 8x8 image and any .json is the bytes again. Then it draws and
 * plays what came of it. grid may be NULL. */
void fuzz_sprites(const char *path, const uint8_t *data, size_t size, const trp_flipbook_desc *grid);

#endif
