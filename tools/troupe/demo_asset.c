#include "demo_asset.h"

#include <string.h>

/* The build writes these. */
extern const unsigned char mannequin_bytes[];
extern const size_t mannequin_bytes_size;

static bool lend_mannequin(void *user, const char *path, const void **bytes, size_t *size)
{
    (void)user;
    *bytes = mannequin_bytes;
    *size = mannequin_bytes_size;
    return strcmp(path, DEMO_ASSET_NAME) == 0;
}

trp_asset *open_asset_or_demo(const char *path, const import_options *options)
{
    if (path)
        return open_asset(path, options);
    import_options built_in = *options;
    built_in.desc.file_reader = &(const trp_file_reader){.open = lend_mannequin};
    if (built_in.desc.attachment_count == 0) /* so that the rifle follows the upper body */
        built_in.lists.attachments[built_in.desc.attachment_count++] = (trp_joint_pair){"rifle", "hand_r"};
    return open_asset(DEMO_ASSET_NAME, &built_in);
}
