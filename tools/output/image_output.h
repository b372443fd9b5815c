/* Files that the tool writes itself. Either the whole file appears, or whatever was there stays. */
#ifndef OUTPUT_IMAGE_OUTPUT_H
#define OUTPUT_IMAGE_OUTPUT_H

#include <troupe/base.h>

/* A message starts with the path. */
trp_status write_file(const char *path, const void *bytes, size_t size, trp_error *err);

/* 8-bit RGBA, top row first. */
trp_status write_png(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height, trp_error *err);

/* A PNG and the text that goes with it. Neither appears until both have been written. */
trp_status write_png_and_text(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height,
                              const char *text_path, const char *text, trp_error *err);

#endif
