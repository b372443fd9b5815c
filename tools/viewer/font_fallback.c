#include "font_fallback.h"

#include <stdio.h>
#include <string.h>

#include <fcntl.h>
#include <fontconfig/fontconfig.h>
#include <stb_truetype.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <troupe/events.h>

#include "settings.h"

static void flip(letter_set *letters, uint32_t letter)
{
    letters->bits[letter / 32] ^= UINT32_C(1) << letter % 32;
}

static bool continues(uint8_t byte)
{
    return (byte & 0xC0) == 0x80;
}

bool letters_add_text(letter_set *letters, const char *text)
{
    bool any_new = false;
    for (const uint8_t *at = (const uint8_t *)text; *at != 0; at++) {
        uint32_t letter = 0;
        if ((at[0] & 0xE0) == 0xC0 && continues(at[1]))
            letter = (at[0] & 0x1FU) << 6 | (at[1] & 0x3FU);
        else if ((at[0] & 0xF0) == 0xE0 && continues(at[1]) && continues(at[2]))
            letter = (at[0] & 0x0FU) << 12 | (at[1] & 0x3FU) << 6 | (at[2] & 0x3FU);
        if (letter >= 0x80 && !letters_have(letters, letter)) {
            flip(letters, letter);
            any_new = true;
        }
    }
    return any_new;
}

bool letters_add_names(letter_set *letters, const trp_asset *asset)
{
    bool any_new = false;
    for (uint32_t i = 0; name_of_clip(asset, i); i++)
        any_new |= letters_add_text(letters, name_of_clip(asset, i));
    for (uint32_t clip = 0; trp_asset_clip(asset, clip); clip++) {
        for (uint32_t i = 0; trp_asset_event(asset, clip, i, NULL); i++)
            any_new |= letters_add_text(letters, trp_asset_event(asset, clip, i, NULL));
    }
    for (uint32_t i = 0; trp_asset_joint(asset, i); i++)
        any_new |= letters_add_text(letters, trp_asset_joint(asset, i)->name);
    for (uint32_t i = 0; trp_asset_mesh(asset, i); i++)
        any_new |= letters_add_text(letters, trp_asset_mesh(asset, i)->name);
    for (uint32_t i = 0; trp_asset_morph(asset, i); i++)
        any_new |= letters_add_text(letters, trp_asset_morph(asset, i)->name);
    for (uint32_t i = 0; trp_asset_warning(asset, i); i++)
        any_new |= letters_add_text(letters, trp_asset_warning(asset, i));
    return any_new;
}

/* Dear ImGui reads fonts with the same library, and aborts on one that it cannot, such as a font of bitmaps. */
static bool take_letters(const uint8_t *bytes, system_font *font, letter_set *missing)
{
    stbtt_fontinfo info;
    const int offset = stbtt_GetFontOffsetForIndex(bytes, (int)font->index);
    if (offset < 0 || !stbtt_InitFont(&info, bytes, offset))
        return false;
    font->line_height = stbtt_ScaleForMappingEmToPixels(&info, 1) / stbtt_ScaleForPixelHeight(&info, 1);
    bool useful = false;
    for (uint32_t letter = 0; letter < LETTER_COUNT; letter++) {
        if (letters_have(missing, letter) && stbtt_FindGlyphIndex(&info, (int)letter) != 0) {
            flip(missing, letter);
            useful = true;
        }
    }
    return useful;
}

/* Mapped, since only a few pages of a font of many megabytes are read. */
static bool try_font(system_font *font, letter_set *missing)
{
    const int file = open(font->path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    struct stat found;
    void *bytes =
        fstat(file, &found) == 0 ? mmap(NULL, (size_t)found.st_size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
    close(file);
    if (bytes == MAP_FAILED)
        return false;
    const bool useful = take_letters(bytes, font, missing);
    munmap(bytes, (size_t)found.st_size);
    return useful;
}

static bool is_empty(const letter_set *letters)
{
    static const letter_set none;
    return memcmp(letters, &none, sizeof none) == 0;
}

/* The system's fonts, from the best match on. Each adds letters to those before it. NULL if there are none. */
static FcFontSet *sort_fonts(FcConfig *config)
{
    FcPattern *pattern = FcNameParse((const FcChar8 *)"sans-serif");
    if (!pattern)
        return NULL;
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    FcFontSet *sorted = FcFontSort(config, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    return sorted;
}

uint32_t find_fonts(const letter_set *letters, system_font fonts[MOST_FONTS])
{
    letter_set missing = *letters;
    FcConfig *config = is_empty(&missing) ? NULL : FcInitLoadConfigAndFonts();
    if (!config)
        return 0;
    FcFontSet *sorted = sort_fonts(config);
    uint32_t count = 0;
    for (int i = 0; sorted && i < sorted->nfont && count < MOST_FONTS && !is_empty(&missing); i++) {
        FcChar8 *path = NULL;
        int index = 0;
        if (FcPatternGetString(sorted->fonts[i], FC_FILE, 0, &path) != FcResultMatch)
            continue;
        FcPatternGetInteger(sorted->fonts[i], FC_INDEX, 0, &index);
        fonts[count].index = (uint32_t)index & 0xFFFF; /* the rest picks a variable font's style */
        snprintf(fonts[count].path, sizeof fonts->path, "%s", (const char *)path);
        count += try_font(&fonts[count], &missing);
    }
    if (sorted)
        FcFontSetDestroy(sorted);
    FcConfigDestroy(config);
    return count;
}
