/* For tests that run on OpenGL and again on Vulkan. */
#ifndef TESTS_GL_EITHER_API_H
#define TESTS_GL_EITHER_API_H

#include "headless/headless.h"
#include "support/test.h"

/* Vulkan if TROUPE_TEST_BACKEND is "vulkan". */
graphics_backend test_backend(void);

/* For a test that calls OpenGL itself, or gives a shading_source. */
void skip_unless_opengl(void);

/* Waits for the GPU. On Vulkan, a validation layer's message is an error. */
void assert_no_graphics_error(void);

void read_named_buffer(trp_gpu *gpu, uint32_t buffer, uint64_t size, void *bytes);

#endif
