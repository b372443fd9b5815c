#include "import/fbx/fbx.h"

#include "import/fbx/scene.h"

enum {
    OLDEST_VERSION = 6000,
    NEWEST_VERSION = 7700
};

static bool recognises(trp_bytes start)
{
    return trp_fbx_is_binary(start) || trp_fbx_is_ascii(start);
}

static trp_status parse(fbx_tree *tree)
{
    trp_reader *reader = tree->reader;
    const trp_status parsed = trp_fbx_is_binary(reader->bytes) ? trp_fbx_parse_binary(tree) : trp_fbx_parse_ascii(tree);
    if (tree->version != 0 && tree->version < OLDEST_VERSION)
        return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED, "FBX version %u is too old: export it as 6100 or later",
                        tree->version);
    TRP_TRY(parsed);
    if (tree->version > NEWEST_VERSION)
        TRP_TRY(trp_warn(reader, "FBX version %u is newer than any known, and is read as %d", tree->version,
                         NEWEST_VERSION));
    reader->source->format =
        trp_arena_printf(reader->arena, "FBX %u %s", tree->version, tree->binary ? "binary" : "ASCII");
    return reader->source->format ? TRP_OK : TRP_FAIL_MEMORY(reader->err);
}

static trp_status read_fbx(trp_reader *reader)
{
    fbx_scene scene = {.reader = reader, .document.tree.reader = reader};
    TRP_TRY(parse(&scene.document.tree));
    TRP_TRY(trp_fbx_link_objects(&scene.document));
    TRP_TRY(trp_fbx_read_settings(&scene));
    TRP_TRY(trp_fbx_warn_of_omissions(&scene));
    TRP_TRY(trp_fbx_read_nodes(&scene));
    TRP_TRY(trp_fbx_read_channels(&scene));
    TRP_TRY(trp_fbx_read_takes(&scene));
    TRP_TRY(trp_fbx_resolve_inheritance(&scene));
    TRP_TRY(trp_fbx_sample_clips(&scene));
    return reader->desc->flags & TRP_IMPORT_ANIMATION_ONLY ? TRP_OK : trp_fbx_read_meshes(&scene);
}

const trp_format trp_fbx_format = {recognises, read_fbx};
