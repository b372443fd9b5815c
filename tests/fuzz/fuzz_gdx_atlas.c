#include "fuzz_sprites.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_sprites("fuzz.atlas", data, size, NULL);
    return 0;
}
