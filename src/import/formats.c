#include "import/formats.h"

#include "import/ase/ase.h"
#include "import/bvh/bvh.h"
#include "import/fbx/fbx.h"
#include "import/gltf/gltf.h"
#include "import/sprite/pivots.h"
#include "import/sprite/sprite_formats.h"
#include "import/sprite/sprite_grid.h"
#include "import/text/json.h"
#include "import/text/text.h"

/* The first that recognises a file reads it, so those with the weakest signatures come last. */
/* clang-format off */
static const trp_format *const formats[] = {
    &trp_ase_format,
    &trp_bvh_format,
    &trp_gltf_format,
    &trp_fbx_format,
    &trp_gif_format,
    &trp_json_atlas_format,
    &trp_sparrow_format,
    &trp_gdx_atlas_format,
    NULL
};
/* clang-format on */

static trp_status read_by_content(trp_reader *reader)
{
    *reader->source = (trp_source){.format = "", .unit_m = 1, .axes = {TRP_AXIS_X, TRP_AXIS_Y, TRP_AXIS_Z}};
    if (reader->bytes.size == 0)
        return TRP_FAIL(reader->err, TRP_ERR_TRUNCATED, "the file is empty");

    /* Aseprite's files and TGAs start with numbers, which may look like UTF-16, so they are judged as they are. */
    if (trp_aseprite_format.recognises(reader->bytes))
        return trp_aseprite_format.read(reader);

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
    if (trp_picture_format.recognises(reader->bytes))
        return trp_picture_format.read(reader);
    return TRP_FAIL(
        reader->err, TRP_ERR_UNSUPPORTED,
        "not a format that Troupe reads: glTF, GLB, FBX, ASE, BVH, Aseprite, atlas JSON or XML, .atlas, GIF, PNG, "
        "JPEG, WebP, BMP, TGA or .troupe");
}

trp_status trp_read_source(trp_reader *reader)
{
    TRP_TRY(read_by_content(reader));
    if (reader->source->sprite_frames.count == 0)
        return TRP_OK;
    return reader->desc->grid ? trp_cut_sprite_grid(reader) : trp_choose_pivots(reader);
}
