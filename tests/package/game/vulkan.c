/* Someone else's Vulkan program. With no device it is refused, which is enough to need the library and its shaders. */
#include <stdio.h>

#include <troupe/crowd.h>
#include <troupe/vk.h>

int main(int argc, char **argv)
{
    (void)argc;
    trp_gpu *gpu = NULL;
    trp_error err = {0};
    const trp_status status = trp_vk_create(TRP_DESC(trp_vk_desc, .frames_in_flight = 2), &gpu, &err);
    trp_crowd_destroy(NULL);
    printf("%s: %s\n", argv[0], err.message);
    return status == TRP_ERR_ARGUMENT ? 0 : 1;
}
