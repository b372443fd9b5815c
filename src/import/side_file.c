#include "import/side_file.h"

#include <stdio.h>
#include <string.h>

#include "base/platform.h"
#include "import/bytes.h"

enum {
    LONGEST_PATH = 4096,
    MOST_TAILS = 8
};

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

static bool is_absolute(const char *path)
{
    return is_separator(path[0]) || (path[0] != '\0' && path[1] == ':');
}

const char *trp_path_file_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1]))
        name--;
    return name;
}

char *trp_path_stem(trp_arena *arena, const char *path)
{
    const char *name = trp_path_file_name(path);
    const char *dot = strrchr(name, '.');
    return trp_arena_string(arena, name, dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

bool trp_is_project(const char *path)
{
    static const char ending[] = ".troupe.json";
    const size_t length = strlen(path), ending_length = sizeof ending - 1;
    bool same = length >= ending_length;
    for (size_t i = 0; same && i < ending_length; i++)
        same = trp_ascii_lower(path[length - ending_length + i]) == ending[i];
    return same;
}

static bool climbs_out(const char *path)
{
    int32_t depth = 0;
    while (*path != '\0' && depth >= 0) {
        const size_t length = strcspn(path, "/\\");
        if (length == 2 && path[0] == '.' && path[1] == '.')
            depth--;
        else if (length > 1 || (length == 1 && path[0] != '.'))
            depth++;
        path += length + (path[length] != '\0');
    }
    return depth < 0;
}

/* A link can lead out of the folder even though the path does not. */
static bool links_out(const char *joined, size_t folder_length)
{
    char folder[LONGEST_PATH], real_folder[LONGEST_PATH], real_file[LONGEST_PATH];
    snprintf(folder, sizeof folder, "%.*s.", (int)folder_length, joined);
    if (!trp_platform_real_path(joined, real_file, sizeof real_file))
        return false; /* it is missing, and opening it will say so */
    if (!trp_platform_real_path(folder, real_folder, sizeof real_folder))
        return true;
    const size_t length = strlen(real_folder);
    const bool at_separator =
        real_folder[length - 1] == '/' || (strlen(real_file) > length && real_file[length] == '/');
    return strncmp(real_file, real_folder, length) != 0 || !at_separator;
}

static trp_status join(trp_reader *reader, const char *path, char joined[LONGEST_PATH])
{
    const size_t folder_length = is_absolute(path) ? 0 : (size_t)(trp_path_file_name(reader->path) - reader->path);
    if (snprintf(joined, LONGEST_PATH, "%.*s%s", (int)folder_length, reader->path, path) >= LONGEST_PATH)
        return TRP_FAIL(reader->err, TRP_ERR_IO, "the path is too long");
    for (char *at = joined + folder_length; *at != '\0'; at++) {
        if (*at == '\\')
            *at = '/';
    }

    const trp_import_desc *desc = reader->desc;
    if (!(desc->flags & TRP_IMPORT_ANY_FOLDER) &&
        (is_absolute(path) || climbs_out(path) || (!desc->file_reader && links_out(joined, folder_length))))
        return TRP_FAIL(reader->err, TRP_ERR_IO,
                        "not looked for outside the file's own folder: copy it there, or allow that with --any-folder "
                        "(TRP_IMPORT_ANY_FOLDER)");
    if (desc->side_file)
        desc->side_file(desc->side_file_user, joined);
    return TRP_OK;
}

trp_status trp_side_file_path(trp_reader *reader, const char *path, const char **joined)
{
    char text[LONGEST_PATH];
    TRP_TRY(join(reader, path, text));
    *joined = trp_arena_string(reader->arena, text, strlen(text));
    return *joined ? TRP_OK : TRP_FAIL_MEMORY(reader->err);
}

static trp_status read_joined(trp_reader *reader, const char *path, trp_bytes *bytes)
{
    char joined[LONGEST_PATH];
    TRP_TRY(join(reader, path, joined));
    TRP_TRY(trp_file_read(joined, reader->desc->file_reader, reader->limits.max_file_bytes, reader->scratch, bytes,
                          reader->err));
    /* One small file can name a large one any number of times. */
    return trp_reserve_decompressed(reader, bytes->size);
}

trp_status trp_read_side_file(trp_reader *reader, const char *path, trp_bytes *bytes)
{
    const trp_status status = read_joined(reader, path, bytes);
    if (status != TRP_OK)
        trp_error_prefix(reader->err, "'%s'", path);
    return status;
}

typedef enum letter_case {
    CASE_AS_WRITTEN,
    CASE_LOWER,
    CASE_UPPER,
    CASE_COUNT
} letter_case;

static void change_case(char *text, letter_case wanted)
{
    for (; *text != '\0'; text++) {
        if (wanted == CASE_LOWER && *text >= 'A' && *text <= 'Z')
            *text += 'a' - 'A';
        else if (wanted == CASE_UPPER && *text >= 'a' && *text <= 'z')
            *text -= 'a' - 'A';
    }
}

static trp_status read_stale(trp_reader *reader, const char *path, trp_bytes *bytes)
{
    static const char *const folders[] = {"", "textures/", "Textures/", "images/", "../textures/", "../Textures/"};
    const char *name = trp_path_file_name(path);
    trp_status status = TRP_ERR_IO;

    uint32_t tails = 0;
    for (const char *at = name; at > path && tails < MOST_TAILS && status == TRP_ERR_IO; at--) {
        if (is_separator(at[-1]) && !is_absolute(at)) {
            status = read_joined(reader, at, bytes);
            tails++;
        }
    }
    for (size_t i = 0; i < TRP_COUNT_OF(folders) * CASE_COUNT && status == TRP_ERR_IO; i++) {
        const char *folder = folders[i / CASE_COUNT];
        char candidate[LONGEST_PATH];
        snprintf(candidate, sizeof candidate, "%s%s", folder, name);
        change_case(candidate + strlen(folder), (letter_case)(i % CASE_COUNT));
        status = read_joined(reader, candidate, bytes);
    }
    return status;
}

trp_status trp_find_side_file(trp_reader *reader, const char *path, trp_bytes *bytes)
{
    const trp_status status = trp_read_side_file(reader, path, bytes);
    if (status != TRP_ERR_IO)
        return status;

    /* If the guesses fail too, the path as written gives the more useful message. */
    const trp_error as_written = *reader->err;
    const trp_status guessed = read_stale(reader, path, bytes);
    if (guessed == TRP_ERR_IO)
        *reader->err = as_written;
    else if (guessed != TRP_OK)
        trp_error_prefix(reader->err, "'%s'", path);
    return guessed;
}
