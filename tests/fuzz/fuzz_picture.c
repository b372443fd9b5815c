#include "fuzz_sprites.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_sprites("fuzz.png", data, size, NULL);
    if (size < 4)
        return 0;
    /* The last bytes choose a grid too. */
    const uint8_t *last = data + size - 4;
    fuzz_sprites("fuzz.png", data, size,
                 TRP_DESC(trp_flipbook_desc, .columns = last[0] % 8, .rows = last[0] / 32, .margin = last[1] % 4,
                          .spacing = last[1] / 64, .first_cell = last[2] % 16, .frame_count = last[2] / 16,
                          .flags = last[3] % 32, .mode = last[3] / 64));
    return 0;
}
