#include "import/formats.h"

#include "import/ase/ase.h"
#include "import/bvh/bvh.h"
#include "import/fbx/fbx.h"
#include "import/gltf/gltf.h"
#include "import/json.h"
#include "import/text.h"

/* The first that recognises a file reads it, so those with the weakest signatures come last. */
/* clang-format off */
static const trp_format *const formats[] = {
    &trp_ase_format,
    &trp_bvh_format,
    &trp_gltf_format,
    &trp_fbx_format,
    NULL
};
/* clang-format on */

trp_status trp_read_source(trp_reader *reader)
{
    *reader->source = (trp_source){.format = "", .unit_m = 1, .axes = {TRP_AXIS_X, TRP_AXIS_Y, TRP_AXIS_Z}};
    if (reader->bytes.size == 0)
        return TRP_FAIL(reader->err, TRP_ERR_TRUNCATED, "the file is empty");

    uint8_t narrowed[TRP_SNIFF_BYTES];
    trp_bytes start = {narrowed, trp_narrow_start(reader->bytes, narrowed, sizeof narrowed)};
    if (start.size == sizeof narrowed && trp_json_opens_object(start)) {
        uint8_t *whole = TRP_NEW(reader->scratch, uint8_t, reader->bytes.size);
        if (!whole)
            return TRP_FAIL_MEMORY(reader->err);
        start = (trp_bytes){whole, trp_narrow_start(reader->bytes, whole, reader->bytes.size)};
    }
    for (const trp_format *const *format = formats; *format; format++) {
        if ((*format)->recognises(start))
            return (*format)->read(reader);
    }
    return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED,
                    "not a format that Troupe reads: glTF, GLB, FBX, ASE, BVH, Aseprite, atlas JSON or XML, GIF, PNG, "
                    "JPEG, BMP, TGA or .troupe");
}
