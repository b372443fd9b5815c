/* The XML atlases of Sparrow and Starling, which TexturePacker and Adobe Animate export. */
#include <limits.h>
#include <math.h>
#include <string.h>

#include <expat.h>

#include "base/utf8.h"
#include "import/bytes.h"
#include "import/sprite/atlas/animate_xml.h"
#include "import/sprite/atlas/page.h"
#include "import/sprite/atlas/region.h"
#include "import/sprite/frame_names.h"
#include "import/sprite/sprite_formats.h"
#include "import/sprite/sprites.h"
#include "import/text/number.h"
#include "import/text/text.h"

typedef struct sparrow_reader {
    trp_reader *reader;
    XML_Parser parser;
    trp_status status;
    uint32_t depth;
    uint32_t texture; /* of the latest TextureAtlas */
    bool from_animate;
    const XML_Char **attributes;
    const char *wrong_attribute;
} sparrow_reader;

static bool contains(trp_bytes text, const char *word)
{
    const size_t length = strlen(word);
    for (size_t i = 0; i + length <= text.size; i++) {
        if (memcmp(text.data + i, word, length) == 0)
            return true;
    }
    return false;
}

static bool recognises(trp_bytes start)
{
    return contains(start, "<TextureAtlas");
}

static const char *attribute(const sparrow_reader *xml, const char *name)
{
    for (const XML_Char **pair = xml->attributes; pair[0]; pair += 2) {
        if (strcmp(pair[0], name) == 0)
            return pair[1];
    }
    return NULL;
}

/* `absent` is what a missing attribute gives; NAN makes it an error, which is remembered. */
static double number(sparrow_reader *xml, const char *name, double absent, double lowest)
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

static uint32_t size_attribute(sparrow_reader *xml, const char *name, double absent)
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

static bool is_set(const sparrow_reader *xml, const char *name)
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
static void read_flips(const sparrow_reader *xml, trp_atlas_region *region)
{
    trp_sprite_frame *frame = &region->source.frame;
    region->flips = (is_set(xml, "flipX") ? TRP_FLIP_X : 0) | (is_set(xml, "flipY") ? TRP_FLIP_Y : 0);
    if (region->flips & TRP_FLIP_X)
        frame->offset_x = (int32_t)((int64_t)frame->full_width - frame->width - frame->offset_x);
    if (region->flips & TRP_FLIP_Y)
        frame->offset_y = (int32_t)((int64_t)frame->full_height - frame->height - frame->offset_y);
}

static trp_status warn_of_other_attributes(const sparrow_reader *xml)
{
    static const char *const known[] = {"name",  "x",      "y",      "width",      "height",      "rotated", "flipX",
                                        "flipY", "frameX", "frameY", "frameWidth", "frameHeight", "pivotX",  "pivotY"};
    for (const XML_Char **pair = xml->attributes; pair[0]; pair += 2) {
        size_t i = 0;
        while (i < TRP_COUNT_OF(known) && strcmp(pair[0], known[i]) != 0)
            i++;
        if (i == TRP_COUNT_OF(known))
            TRP_TRY(trp_warn(xml->reader, "left out the frames' '%s'", pair[0]));
    }
    return TRP_OK;
}

static trp_status read_frame(sparrow_reader *xml)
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

static trp_status read_element(sparrow_reader *xml, const char *name)
{
    TRP_TRY(TRP_CHECK_LIMIT(xml->reader, max_nesting, xml->depth, "elements within one another"));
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

static void XMLCALL on_start(void *user, const XML_Char *name, const XML_Char **attributes)
{
    sparrow_reader *xml = user;
    xml->depth++;
    xml->attributes = attributes;
    if (xml->status == TRP_OK)
        xml->status = read_element(xml, name);
    if (xml->status != TRP_OK)
        XML_StopParser(xml->parser, XML_FALSE);
}

static void XMLCALL on_end(void *user, const XML_Char *name)
{
    (void)name;
    ((sparrow_reader *)user)->depth--;
}

static void XMLCALL on_comment(void *user, const XML_Char *text)
{
    ((sparrow_reader *)user)->from_animate |= strstr(text, "Adobe Animate") || strstr(text, "Adobe Flash");
}

/* No exporter declares entities, and they can swell a small file without bound. */
static void XMLCALL on_doctype(void *user, const XML_Char *name, const XML_Char *system_id, const XML_Char *public_id,
                               int has_declarations)
{
    (void)name, (void)system_id, (void)public_id;
    sparrow_reader *xml = user;
    if (has_declarations) {
        xml->status = TRP_FAIL(xml->reader->err, TRP_ERR_UNSUPPORTED, "an atlas may not declare anything in a DOCTYPE");
        XML_StopParser(xml->parser, XML_FALSE);
    }
}

static trp_status fail_to_parse(const sparrow_reader *xml)
{
    const enum XML_Error code = XML_GetErrorCode(xml->parser);
    if (code == XML_ERROR_NO_MEMORY)
        return TRP_FAIL_MEMORY(xml->reader->err);
    if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN || code == XML_ERROR_PARTIAL_CHAR)
        return TRP_FAIL(xml->reader->err, TRP_ERR_TRUNCATED, "the XML ends early");
    return TRP_FAIL(xml->reader->err, TRP_ERR_CORRUPT, "%s", XML_ErrorString(code));
}

/* Gives the text as expat can take it, whatever its declaration says: UTF-16 is UTF-8 by now. */
static trp_status prepare_text(trp_reader *reader, trp_text *text, const char **encoding)
{
    TRP_TRY(trp_read_text(reader, reader->bytes, text));
    *encoding = "UTF-8";
    if (trp_utf8_is_valid(text->chars, text->size))
        return TRP_OK;
    const trp_bytes declaration = {(const uint8_t *)text->chars, strcspn(text->chars, ">")};
    if (contains(declaration, "8859-1")) {
        *encoding = "ISO-8859-1";
        return TRP_OK;
    }
    TRP_TRY(trp_read_name(reader, text->chars, text->size, &text->chars));
    text->size = strlen(text->chars);
    return TRP_OK;
}

static trp_status read_sparrow(trp_reader *reader)
{
    reader->source->format = "Sparrow XML";
    trp_text text;
    const char *encoding;
    TRP_TRY(prepare_text(reader, &text, &encoding));
    TRP_TRY(trp_escape_animate_names(reader, &text));
    if (text.size > INT_MAX)
        return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED, "the XML is larger than 2 GiB");
    const size_t blank = strspn(text.chars, " \t\n");

    sparrow_reader xml = {.reader = reader, .parser = XML_ParserCreate(encoding), .texture = TRP_NONE};
    if (!xml.parser)
        return TRP_FAIL_MEMORY(reader->err);
    XML_SetUserData(xml.parser, &xml);
    XML_SetElementHandler(xml.parser, on_start, on_end);
    XML_SetCommentHandler(xml.parser, on_comment);
    XML_SetStartDoctypeDeclHandler(xml.parser, on_doctype);
    const bool parsed = XML_Parse(xml.parser, text.chars + blank, (int)(text.size - blank), XML_TRUE) == XML_STATUS_OK;
    if (!parsed && xml.status == TRP_OK)
        xml.status = fail_to_parse(&xml);
    if (xml.status != TRP_OK)
        trp_error_prefix(reader->err, "line %lu", (unsigned long)XML_GetCurrentLineNumber(xml.parser));
    XML_ParserFree(xml.parser);
    TRP_TRY(xml.status);
    if (reader->source->sprite_frames.count == 0)
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "the atlas has no SubTexture");
    return TRP_OK;
}

const trp_format trp_sparrow_format = {recognises, read_sparrow};
