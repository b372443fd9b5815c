/* A headless context on Vulkan. It is `graphics` while it is open. */
#ifndef HEADLESS_VULKAN_HOST_H
#define HEADLESS_VULKAN_HOST_H

#include <troupe/base.h>

trp_status vulkan_host_open(uint32_t width, uint32_t height, trp_error *err);
void vulkan_host_close(void);

/* As headless_read. */
void vulkan_host_read(uint8_t *pixels);

#endif
