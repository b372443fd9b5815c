/* The XML atlases of Sparrow and Starling, which TexturePacker and Adobe Animate export. */
#include <limits.h>
#include <string.h>

#include <expat.h>

#include "base/utf8.h"
#include "import/sprite/atlas/animate_xml.h"
#include "import/sprite/atlas/sparrow_elements.h"
#include "import/sprite/sprite_formats.h"
#include "import/text/text.h"

typedef struct sparrow_reader {
    trp_reader *reader;
    XML_Parser parser;
    trp_status status;
    uint32_t depth;
    trp_sparrow_elements elements;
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

static void XMLCALL on_start(void *user, const XML_Char *name, const XML_Char **attributes)
{
    sparrow_reader *xml = user;
    xml->depth++;
    xml->elements.attributes = attributes;
    if (xml->status == TRP_OK)
        xml->status = TRP_CHECK_LIMIT(xml->reader, max_nesting, xml->depth, "elements within one another");
    if (xml->status == TRP_OK)
        xml->status = trp_read_sparrow_element(&xml->elements, name);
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
    ((sparrow_reader *)user)->elements.from_animate |= strstr(text, "Adobe Animate") || strstr(text, "Adobe Flash");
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
    return trp_repair_strings(reader, text);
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

    sparrow_reader xml = {
        .reader = reader, .parser = XML_ParserCreate(encoding), .elements = {.reader = reader, .texture = TRP_NONE}};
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
