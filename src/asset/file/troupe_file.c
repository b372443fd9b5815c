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

static trp_status check_header(trp_bytes bytes, uint32_t *version, trp_error *err)
{
    header head;
    if (bytes.size >= sizeof magic && !trp_is_troupe_file(bytes))
        return TRP_FAIL_AT(err, TRP_ERR_CORRUPT, 0, "not a .troupe file: make one with `troupe bake`");
    if (bytes.size < sizeof head)
        return TRP_FAIL_AT(err, TRP_ERR_TRUNCATED, bytes.size, "the file is cut short, inside its header");
    memcpy(&head, bytes.data, sizeof head);
    if (head.version < 1 || head.version > TRP_FORMAT_VERSION)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED,
                        "the file has format version %" PRIu32 ", and this Troupe reads 1 to %d", head.version,
                        TRP_FORMAT_VERSION);
    *version = head.version;
    if (head.file_size > bytes.size)
        return TRP_FAIL_AT(err, TRP_ERR_TRUNCATED, bytes.size, "the file is cut short: it has %zu of %" PRIu64 " bytes",
                           bytes.size, head.file_size);
    if (head.file_size < bytes.size)
        return TRP_FAIL_AT(err, TRP_ERR_CORRUPT, head.file_size, "the file is damaged: it is longer than it says");
    if (head.checksum != trp_crc32(bytes.data + sizeof head, bytes.size - sizeof head))
        return TRP_FAIL(err, TRP_ERR_CORRUPT, "the file is damaged: its checksum is wrong");
    return TRP_OK;
}

trp_status trp_asset_load_memory(const void *bytes, size_t size, const trp_load_desc *desc, trp_asset **asset,
                                 trp_error *err)
{
    trp_load_desc options;
    TRP_TRY(TRP_DESC_COPY(trp_load_desc, &options, desc, err));
    TRP_TRY(trp_check_reserved(options.reserved, "trp_load_desc", err));
    if (!bytes || !asset)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "trp_asset_load_memory needs bytes and a place for the asset");
    TRP_TRY(check_byte_order(err));
    uint32_t version = 0;
    TRP_TRY(check_header((trp_bytes){bytes, size}, &version, err));

    trp_asset *loaded = trp_asset_create(options.allocator);
    if (!loaded)
        return TRP_FAIL_MEMORY(err);
    trp_archive archive = {
        .input = bytes, .at = sizeof(header), .end = size, .version = version, .arena = &loaded->arena, .err = err};
    trp_load_sections(&archive, loaded);
    if (trp_archive_ok(&archive))
        archive.status = trp_asset_finish_meshes(loaded, err);
    if (trp_archive_ok(&archive))
        *asset = loaded;
    else
        trp_asset_destroy(loaded);
    return archive.status;
}

trp_status trp_asset_load(const char *path, const trp_load_desc *desc, trp_asset **asset, trp_error *err)
{
    trp_load_desc options;
    TRP_TRY(TRP_DESC_COPY(trp_load_desc, &options, desc, err));
    TRP_TRY(trp_check_reserved(options.reserved, "trp_load_desc", err));
    if (!path || !asset)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "trp_asset_load needs a path and a place for the asset");
    trp_arena scratch = trp_arena_make(options.allocator);
    trp_bytes bytes;
    trp_status status = trp_file_read(path, options.file_reader, UINT64_MAX, &scratch, &bytes, err);
    if (status == TRP_OK)
        status = trp_asset_load_memory(bytes.data, bytes.size, desc, asset, err);
    trp_arena_free(&scratch);
    if (status != TRP_OK)
        trp_error_prefix(err, "%s", path);
    return status;
}
