/* Takes the place of the other files here in a build without Vulkan. */
#include "failure/failure.h"
#include "headless/vulkan/host.h"

trp_status vulkan_host_open(uint32_t width, uint32_t height, trp_error *err)
{
    (void)width;
    (void)height;
    return fail_with(err, TRP_ERR_UNSUPPORTED,
                     "this Troupe was built without Vulkan, which needs its headers and glslangValidator");
}

void vulkan_host_close(void)
{
}

/* NOLINTNEXTLINE(readability-non-const-parameter): as declared */
void vulkan_host_read(uint8_t *pixels)
{
    (void)pixels;
}
