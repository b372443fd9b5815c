#include "asset/file/troupe_file.h"

#include <inttypes.h>
#include <string.h>

#include "asset/file/section_list.h"
#include "base/crc32.h"
#include "base/desc.h"

/* The high bit and the line feed show up a transfer that treated the file as text. */
static const uint8_t magic[8] = {0x89, 'T', 'R', 'O', 'U', 'P', 'E', '\n'};

typedef struct header {
    uint8_t magic[sizeof magic];
    uint32_t version;
    uint32_t checksum; /* of everything after the header */
    uint64_t file_size;
} header;

bool trp_is_troupe_file(trp_bytes bytes)
{
    return bytes.size >= sizeof magic && memcmp(bytes.data, magic, sizeof magic) == 0;
}

bool trp_opens_as_troupe_file(trp_file *file)
{
    uint8_t start[sizeof magic];
    const bool has_start = trp_file_take(file, start, sizeof start);
    trp_file_rewind(file);
    return has_start && trp_is_troupe_file((trp_bytes){start, sizeof start});
}

void trp_seal_troupe_file(uint8_t *bytes, size_t size)
{
    if (size < sizeof(header))
        return;
    header head;
    memcpy(&head, bytes, sizeof head);
    head.version = head.version == 1 ? 1 : TRP_FORMAT_VERSION;
    head.checksum = trp_crc32(bytes + sizeof head, size - sizeof head);
    head.file_size = size;
    memcpy(head.magic, magic, sizeof magic);
    memcpy(bytes, &head, sizeof head);
}

/* Arrays are stored as they lie in memory. */
static trp_status check_byte_order(trp_error *err)
{
    const uint16_t one = 1;
    return *(const uint8_t *)&one ? TRP_OK : TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "this processor is big-endian");
}

trp_status trp_asset_encode(const trp_asset *asset, trp_arena *arena, trp_bytes *bytes, trp_error *err)
{
    TRP_TRY(check_byte_order(err));
    trp_archive measured = {.at = sizeof(header), .version = TRP_FORMAT_VERSION, .err = err};
    trp_save_sections(&measured, asset);
    TRP_TRY(measured.status);

    trp_archive archive = {.output = TRP_NEW(arena, uint8_t, measured.at),
                           .at = sizeof(header),
                           .version = TRP_FORMAT_VERSION,
                           .err = err};
    if (!archive.output)
        return TRP_FAIL_MEMORY(err);
    trp_save_sections(&archive, asset);
    trp_seal_troupe_file(archive.output, archive.at);
    *bytes = (trp_bytes){archive.output, archive.at};
    return archive.status;
}

trp_status trp_asset_save(const trp_asset *asset, const char *path, trp_error *err)
{
    if (!asset || !path)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "trp_asset_save needs an asset and a path");
    trp_arena scratch = trp_arena_make(&asset->arena.allocator);
    trp_bytes bytes;
    trp_status status = trp_asset_encode(asset, &scratch, &bytes, err);
    if (status == TRP_OK)
        status = trp_file_write(path, bytes, err);
    trp_arena_free(&scratch);
    if (status != TRP_OK)
        trp_error_prefix(err, "%s", path);
    return status;
}

/* Reads all that is left of the file. */
static trp_status check_checksum(trp_file *file, uint32_t expected, trp_error *err)
{
    uint8_t piece[16384];
    uint32_t checksum = 0;
    for (size_t size; (size = (size_t)TRP_MIN(file->size - file->at, sizeof piece)) != 0;) {
        if (!trp_file_take(file, piece, size))
            return TRP_FAIL(err, TRP_ERR_IO, "cannot read the whole file");
        checksum = trp_crc32_continue(checksum, piece, size);
    }
    return checksum == expected ? TRP_OK : TRP_FAIL(err, TRP_ERR_CORRUPT, "the file is damaged: its checksum is wrong");
}

static trp_status check_header(trp_file *file, uint32_t *version, trp_error *err)
{
    header head;
    if (file->size >= sizeof magic && !trp_opens_as_troupe_file(file))
        return TRP_FAIL_AT(err, TRP_ERR_CORRUPT, 0, "not a .troupe file: make one with `troupe bake`");
    if (!trp_file_take(file, &head, sizeof head))
        return TRP_FAIL_AT(err, TRP_ERR_TRUNCATED, file->size, "the file is cut short, inside its header");
    if (head.version < 1 || head.version > TRP_FORMAT_VERSION)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED,
                        "the file has format version %" PRIu32 ", and this Troupe reads 1 to %d", head.version,
                        TRP_FORMAT_VERSION);
    *version = head.version;
    if (head.file_size > file->size)
        return TRP_FAIL_AT(err, TRP_ERR_TRUNCATED, file->size,
                           "the file is cut short: it has %" PRIu64 " of %" PRIu64 " bytes", file->size,
                           head.file_size);
    if (head.file_size < file->size)
        return TRP_FAIL_AT(err, TRP_ERR_CORRUPT, head.file_size, "the file is damaged: it is longer than it says");
    if (file->size > SIZE_MAX / 2)
        return TRP_FAIL_MEMORY(err);
    return check_checksum(file, head.checksum, err);
}

/* The file is read twice, for its checksum and for its contents, so that it is never held in memory. */
trp_status trp_asset_decode(trp_file *file, const trp_allocator *allocator, trp_asset **asset, trp_error *err)
{
    TRP_TRY(check_byte_order(err));
    uint32_t version = 0;
    TRP_TRY(check_header(file, &version, err));
    trp_file_rewind(file);

    trp_asset *loaded = trp_asset_create(allocator);
    if (!loaded)
        return TRP_FAIL_MEMORY(err);
    trp_archive archive = {
        .input = file, .end = (size_t)file->size, .version = version, .arena = &loaded->arena, .err = err};
    trp_archive_skip(&archive, sizeof(header));
    trp_load_sections(&archive, loaded);
    if (trp_archive_ok(&archive))
        archive.status = trp_asset_finish_meshes(loaded, err);
    if (trp_archive_ok(&archive))
        *asset = loaded;
    else
        trp_asset_destroy(loaded);
    return archive.status;
}

trp_status trp_asset_load_memory(const void *bytes, size_t size, const trp_load_desc *desc, trp_asset **asset,
                                 trp_error *err)
{
    trp_load_desc options;
    TRP_TRY(TRP_DESC_COPY(trp_load_desc, &options, desc, err));
    TRP_TRY(trp_check_reserved(options.reserved, "trp_load_desc", err));
    if (!bytes || !asset)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "trp_asset_load_memory needs bytes and a place for the asset");
    return trp_asset_decode(&(trp_file){.lent = bytes, .size = size}, options.allocator, asset, err);
}

trp_status trp_asset_load(const char *path, const trp_load_desc *desc, trp_asset **asset, trp_error *err)
{
    trp_load_desc options;
    TRP_TRY(TRP_DESC_COPY(trp_load_desc, &options, desc, err));
    TRP_TRY(trp_check_reserved(options.reserved, "trp_load_desc", err));
    if (!path || !asset)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "trp_asset_load needs a path and a place for the asset");
    trp_file file;
    trp_status status = trp_file_open(path, options.file_reader, &file, err);
    if (status == TRP_OK)
        status = trp_asset_decode(&file, options.allocator, asset, err);
    trp_file_close(&file);
    if (status != TRP_OK)
        trp_error_prefix(err, "%s", path);
    return status;
}
