/* The input is a Draco stream alone, so that a change to it does not have to get past JSON and base64 first. */
#include <stdio.h>

#include "fuzz_import.h"

typedef struct stream {
    const uint8_t *data;
    size_t size;
} stream;

static bool open_stream(void *user, const char *path, const void **bytes, size_t *size)
{
    (void)path;
    *bytes = ((const stream *)user)->data;
    *size = ((const stream *)user)->size;
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char gltf[1024];
    const int length = snprintf(
        gltf, sizeof gltf,
        "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"mesh\":0,\"skin\":0},{},{}],\"skins\":[{\"joints\":[1,2]}],"
        "\"meshes\":[{\"primitives\":[{\"extensions\":{\"KHR_draco_mesh_compression\":{\"bufferView\":0,"
        "\"attributes\":{\"POSITION\":0,\"TEXCOORD_0\":1,\"JOINTS_0\":2,\"WEIGHTS_0\":3}}}}]}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu}],\"buffers\":[{\"uri\":\"mesh.drc\",\"byteLength\":%zu}]}",
        size, size);
    const trp_file_reader files = {.open = open_stream, .user = &(stream){data, size}};
    trp_asset_destroy(
        fuzz_import_with("fuzz.gltf", (const uint8_t *)gltf, (size_t)length, (trp_import_desc){.file_reader = &files}));
    return 0;
}
