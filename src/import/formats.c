#include "import/formats.h"

#include "import/text.h"

/* The first that recognises a file reads it, so those with the weakest signatures come last. */
/* clang-format off */
static const trp_format *const formats[] = {
    NULL
};
/* clang-format on */

trp_status trp_read_source(trp_reader *reader)
{
    *reader->source = (trp_source){.format = "", .unit_m = 1, .axes = {TRP_AXIS_X, TRP_AXIS_Y, TRP_AXIS_Z}};
    if (reader->bytes.size == 0)
        return TRP_FAIL(reader->err, TRP_ERR_TRUNCATED, "the file is empty");

    uint8_t narrowed[TRP_SNIFF_BYTES];
    const trp_bytes start = {narrowed, trp_narrow_start(reader->bytes, narrowed)};
    for (const trp_format *const *format = formats; *format; format++) {
        if ((*format)->recognises(start))
            return (*format)->read(reader);
    }
    return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED,
                    "not a format that Troupe reads: glTF, GLB, FBX, ASE, BVH, Aseprite, atlas JSON or XML, GIF, PNG, "
                    "JPEG, BMP, TGA or .troupe");
}
