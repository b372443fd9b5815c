#include "import/sprite/atlas/sparrow_elements.h"

#include <math.h>
#include <string.h>

#include "import/bytes.h"
#include "import/sprite/atlas/page.h"
#include "import/sprite/atlas/region.h"
#include "import/sprite/frame_names.h"
#include "import/sprite/sprites.h"
#include "import/text/number.h"
#include "import/text/text.h"

static const char *attribute(const trp_sparrow_elements *xml, const char *name)
{
    for (const char **pair = xml->attributes; pair[0]; pair += 2) {
        if (strcmp(pair[0], name) == 0)
            return pair[1];
    }
    return NULL;
}

/* `absent` is what a missing attribute gives; NAN makes it an error, which is remembered. */
static double number(trp_sparrow_elements *xml, const char *name, double absent, double lowest)
{
    const char *text = attribute(xml, name);
    double value = absent;
    if (text) {
        text += strspn(text, " ");
        const char *end = trp_parse_number(text, text + strlen(text), true, &value);
        value = end && end[strspn(end, " ")] == '\0' ? value : NAN;
    }
    if (value >= lowest && value <= INT32_MAX)
        return value;
    if (!xml->wrong_attribute)
        xml->wrong_attribute = name;
    return 0;
}

static uint32_t size_attribute(trp_sparrow_elements *xml, const char *name, double absent)
{
    return (uint32_t)round(number(xml, name, absent, 0));
}

/* Adobe Animate writes a pivot on the first frame of an animation alone. */
static void inherit_pivot(const trp_source *source, trp_source_frame *frame)
{
    if (frame->has_pivot || source->sprite_frames.count == 0)
        return;
    const trp_source_frame *before = &source->sprite_frames.items[source->sprite_frames.count - 1];
    const trp_numbered_name name = trp_split_numbered_name(frame);
    const trp_numbered_name name_before = trp_split_numbered_name(before);
    frame->has_pivot = before->has_pivot && name.digits && name_before.digits && trp_same_stem(&name, &name_before);
    frame->frame.pivot_x = before->frame.pivot_x;
    frame->frame.pivot_y = before->frame.pivot_y;
}

static bool is_set(const trp_sparrow_elements *xml, const char *name)
{
    const char *text = attribute(xml, name);
    return text && strspn(text, "tT1") != 0;
}

/* Tools that repack Animate's sheets keep its names, but not its comment. No clip has ten thousand frames. */
static bool has_animate_number(const char *name)
{
    size_t digits = 0;
    const size_t length = strlen(name);
    while (digits < length && trp_is_digit(name[length - 1 - digits]))
        digits++;
    return digits > 4 && name[length - digits] != '0' && name[length - 4] == '0';
}

/* Flixel's flips mirror the whole frame, with what was trimmed from it. */
static void read_flips(const trp_sparrow_elements *xml, trp_atlas_region *region)
{
    trp_sprite_frame *frame = &region->source.frame;
    region->flips = (is_set(xml, "flipX") ? TRP_FLIP_X : 0) | (is_set(xml, "flipY") ? TRP_FLIP_Y : 0);
    if (region->flips & TRP_FLIP_X)
        frame->offset_x = (int32_t)((int64_t)frame->full_width - frame->width - frame->offset_x);
    if (region->flips & TRP_FLIP_Y)
        frame->offset_y = (int32_t)((int64_t)frame->full_height - frame->height - frame->offset_y);
}

static trp_status warn_of_other_attributes(const trp_sparrow_elements *xml)
{
    static const char *const known[] = {"name",  "x",      "y",      "width",      "height",      "rotated", "flipX",
                                        "flipY", "frameX", "frameY", "frameWidth", "frameHeight", "pivotX",  "pivotY"};
    for (const char **pair = xml->attributes; pair[0]; pair += 2) {
        size_t i = 0;
        while (i < TRP_COUNT_OF(known) && strcmp(pair[0], known[i]) != 0)
            i++;
        if (i == TRP_COUNT_OF(known))
            TRP_TRY(trp_warn(xml->reader, "left out the frames' '%s'", pair[0]));
    }
    return TRP_OK;
}

static trp_status read_frame(trp_sparrow_elements *xml)
{
    trp_reader *reader = xml->reader;
    const char *name = attribute(xml, "name");
    if (!name || xml->texture == TRP_NONE)
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "a SubTexture has no name, or is in no TextureAtlas");
    trp_atlas_region added = {.source = {.groups_by_name = true,
                                         .named_by_animate = xml->from_animate || has_animate_number(name),
                                         .has_pivot = attribute(xml, "pivotX") || attribute(xml, "pivotY")}};
    trp_sprite_frame *frame = &added.source.frame;
    TRP_TRY(trp_read_name(reader, name, strlen(name), &frame->name));
    frame->duration = trp_frame_duration(reader->desc->frames_per_second);
    frame->texture = xml->texture;
    frame->rotated = is_set(xml, "rotated");

    /* The size is that in the image, so for a rotated frame it is turned. */
    xml->wrong_attribute = NULL;
    added.x = (int32_t)round(number(xml, "x", NAN, -INT32_MAX));
    added.y = (int32_t)round(number(xml, "y", NAN, -INT32_MAX));
    frame->width = size_attribute(xml, frame->rotated ? "height" : "width", NAN);
    frame->height = size_attribute(xml, frame->rotated ? "width" : "height", NAN);
    frame->full_width = size_attribute(xml, "frameWidth", 0);
    frame->full_height = size_attribute(xml, "frameHeight", 0);
    if (frame->full_width != 0 && frame->full_height != 0) {
        frame->offset_x = (int32_t)-round(number(xml, "frameX", 0, -INT32_MAX));
        frame->offset_y = (int32_t)-round(number(xml, "frameY", 0, -INT32_MAX));
    } else {
        frame->full_width = TRP_MAX(frame->width, 1);
        frame->full_height = TRP_MAX(frame->height, 1);
    }
    frame->pivot_x = (float)number(xml, "pivotX", 0, -INT32_MAX);
    frame->pivot_y = (float)number(xml, "pivotY", 0, -INT32_MAX);
    if (xml->wrong_attribute)
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "frame '%s' has no valid '%s'", name, xml->wrong_attribute);
    read_flips(xml, &added);
    inherit_pivot(reader->source, &added.source);
    TRP_TRY(warn_of_other_attributes(xml));
    return trp_add_atlas_region(reader, added);
}

trp_status trp_read_sparrow_element(trp_sparrow_elements *xml, const char *name)
{
    if (strcmp(name, "SubTexture") == 0)
        return read_frame(xml);
    if (strcmp(name, "TextureAtlas") != 0)
        return xml->texture != TRP_NONE ? trp_warn(xml->reader, "left out the element '%s'", name) : TRP_OK;
    trp_atlas_page page = {.atlas_path = xml->reader->path, .image_path = attribute(xml, "imagePath")};
    page.width = size_attribute(xml, "width", 0);
    page.height = size_attribute(xml, "height", 0);
    page.scale = number(xml, "scale", 0, 0);
    return trp_add_atlas_page(xml->reader, &page, &xml->texture);
}
