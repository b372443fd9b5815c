/* Aseprite's own files. Visible layers are flattened, and tags become clips. */
#include "import/sprite/aseprite/document.h"
#include "import/sprite/sprite_formats.h"

static bool recognises(trp_bytes start)
{
    return start.size >= 6 && start.data[4] == 0xE0 && start.data[5] == 0xA5;
}

static trp_status read_aseprite(trp_reader *reader)
{
    reader->source->format = "Aseprite";
    trp_aseprite document = {0};
    TRP_TRY(trp_aseprite_parse(reader, &document));
    TRP_TRY(trp_aseprite_compose(reader, &document));
    for (uint32_t i = 0; i < document.tags.count; i++)
        TRP_TRY(trp_add_tag(reader, &document.tags.items[i]));
    if (reader->source->sprite_clips.count != 0)
        return TRP_OK;
    return trp_add_tag(reader, &(const trp_tag){.name = TRP_DEFAULT_SPRITE_CLIP, .to = document.frames.count - 1});
}

const trp_format trp_aseprite_format = {recognises, read_aseprite};
