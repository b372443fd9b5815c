#include "gl/support/either_api.h"

#include "gpu/device.h"

graphics_backend test_backend(void)
{
    const char *name = getenv("TROUPE_TEST_BACKEND");
    return name && strcmp(name, "vulkan") == 0 ? BACKEND_VULKAN : BACKEND_GL;
}

void skip_unless_opengl(void)
{
    if (graphics->backend != BACKEND_GL)
        skip();
}

void assert_no_graphics_error(void)
{
    assert_ok(graphics->finish(ERR));
    if (graphics->backend == BACKEND_GL)
        assert_int_equal(glGetError(), GL_NO_ERROR);
}

void read_named_buffer(trp_gpu *gpu, uint32_t buffer, uint64_t size, void *bytes)
{
    trp_gpu_begin(gpu);
    assert_ok(trp_gpu_end(gpu, trp_gpu_buffer_read(gpu, &(trp_gpu_buffer){buffer, size}, 0, size, bytes, ERR), ERR));
}
