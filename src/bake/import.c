/* The public way in: read, prepare, bake. */
#include <math.h>

#include "asset/file/troupe_file.h"
#include "bake/bake.h"
#include "bake/edit/edit.h"
#include "bake/edit/stages.h"
#include "bake/parts.h"
#include "bake/prepare/prepare.h"
#include "bake/prepare/source_warnings.h"
#include "bake/project/project.h"
#include "bake/sprite/sprite_files.h"
#include "bake/texture/convert.h"
#include "base/desc.h"
#include "import/formats.h"
#include "import/side_file.h"

enum {
    KNOWN_FLAGS = TRP_IMPORT_ANIMATION_ONLY | TRP_IMPORT_ANY_FOLDER | TRP_IMPORT_RETARGET | TRP_IMPORT_ROOT_MOTION |
                  TRP_IMPORT_KEEP_YAW | TRP_IMPORT_DROP_UNUSED | TRP_IMPORT_NO_LEVELS | TRP_IMPORT_TRIM |
                  TRP_IMPORT_BROWSER_DELAYS | TRP_TEXTURE_OPTIONS | TRP_IMPORT_NO_CLIPS | TRP_IMPORT_NO_PLANTING
};

/* What one call owns. */
typedef struct import_job {
    trp_import_desc desc;
    trp_arena arena, scratch;
    trp_warning_list warnings;
    trp_source source;
    trp_reader reader;
    trp_error error;
} import_job;

static uint64_t or_default(uint64_t value, uint64_t fallback)
{
    return value != 0 ? value : fallback;
}

static trp_status read_limits(const trp_import_limits *given, trp_import_limits *limits, trp_error *err)
{
    TRP_TRY(TRP_DESC_COPY(trp_import_limits, limits, given, err));
    limits->max_nesting = (uint32_t)or_default(limits->max_nesting, 256);
    limits->max_file_bytes = or_default(limits->max_file_bytes, UINT64_C(1) << 30);
    limits->max_decompressed_bytes = or_default(limits->max_decompressed_bytes, UINT64_C(2) << 30);
    limits->max_joints = (uint32_t)or_default(limits->max_joints, 8192);
    limits->max_vertices = (uint32_t)or_default(limits->max_vertices, 16000000);
    limits->max_clip_seconds = (uint32_t)or_default(limits->max_clip_seconds, 7200);
    limits->max_image_side = (uint32_t)or_default(limits->max_image_side, 16384);
    return TRP_OK;
}

static trp_status start(import_job *job, const char *path, const trp_import_desc *given)
{
    trp_import_desc *desc = &job->desc;
    trp_error *err = &job->error;
    TRP_TRY(trp_check_runtime_version("troupe_import", err));
    TRP_TRY(TRP_DESC_COPY(trp_import_desc, desc, given, err));
    TRP_TRY(trp_check_reserved(desc->reserved | desc->reserved_b, "trp_import_desc", err));
    if (desc->flags & ~(trp_import_flags)KNOWN_FLAGS)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "unknown import flags 0x%x",
                        desc->flags & ~(trp_import_flags)KNOWN_FLAGS);
    if ((desc->flags & TRP_TEXTURE_OPTIONS) == TRP_TEXTURE_OPTIONS)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "textures are kept as blocks or as names, and not as both");
    if (!isfinite(desc->max_error_m) || !isfinite(desc->unit_m) || desc->max_error_m < 0 || desc->unit_m < 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "max_error_m and unit_m must be finite and not negative");
    if (!isfinite(desc->frames_per_second) || desc->frames_per_second < 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "frames_per_second must be finite and not negative");
    if (desc->up_axis > TRP_UP_Z)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "up_axis is not a trp_up_axis");
    TRP_TRY(trp_check_edits(desc, err));

    job->arena = trp_arena_make(desc->allocator);
    job->scratch = trp_arena_make(desc->allocator);
    job->reader = (trp_reader){.path = path,
                               .desc = desc,
                               .source = &job->source,
                               .arena = &job->arena,
                               .scratch = &job->scratch,
                               .warnings = &job->warnings,
                               .err = err};
    return read_limits(desc->limits, &job->reader.limits, err);
}

static trp_status refuse_character_options(const trp_reader *reader)
{
    const trp_import_desc *desc = reader->desc;
    if (desc->flags & TRP_TEXTURE_OPTIONS)
        return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED, "it holds sprites, whose textures are always kept as pixels");
    if (desc->attachment_count == 0 && desc->cut_count == 0 && desc->marker_count == 0 && desc->joint_map_count == 0 &&
        !trp_wants_root_motion(desc) && !(desc->flags & (TRP_IMPORT_RETARGET | TRP_IMPORT_NO_CLIPS)))
        return TRP_OK;
    return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED,
                    "it holds sprites, and cuts, markers, props, retargeting and root motion are for characters");
}

static trp_status refuse_sprite_options(const trp_reader *reader)
{
    if (!reader->desc->grid && reader->desc->color_key == 0 && !reader->desc->pivot)
        return TRP_OK;
    return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED,
                    "it holds a model, and grids, colour keys and pivots are for sprites");
}

static trp_status bake_source(trp_reader *reader, trp_asset **asset)
{
    *asset = trp_asset_create(reader->desc->allocator);
    return *asset ? trp_bake(reader, *asset) : TRP_FAIL_MEMORY(reader->err);
}

static trp_status edit_baked(trp_reader *reader, trp_asset **asset)
{
    if ((*asset)->info.sprite_frame_count == 0) {
        TRP_TRY(refuse_sprite_options(reader));
        return trp_extend_asset(reader, *asset);
    }
    TRP_TRY(refuse_character_options(reader));
    TRP_TRY(trp_reopen_sprites(reader, *asset));
    if (reader->source->sprite_frames.count == 0)
        return TRP_OK;
    trp_asset_destroy(*asset);
    return bake_source(reader, asset);
}

/* Loads a .troupe file as it is read. The bytes of any other are left in the reader. */
static trp_status take_file(trp_reader *reader, trp_file *file, trp_asset **baked)
{
    TRP_TRY(TRP_CHECK_LIMIT(reader, max_file_bytes, file->size, "bytes in the file"));
    if (trp_opens_as_troupe_file(file))
        return trp_asset_decode(file, reader->desc->allocator, baked, reader->err);
    return reader->bytes.data ? TRP_OK
                              : trp_file_take_all(file, file->size, reader->scratch, &reader->bytes, reader->err);
}

static trp_file_importer run;

/* Whatever *asset is left as, the caller destroys it on failure. */
static trp_status make_asset(trp_reader *reader, trp_asset **asset)
{
    trp_file file = {.lent = reader->bytes.data, .size = reader->bytes.size};
    if (!file.lent)
        TRP_TRY(trp_file_open(reader->path, reader->desc->file_reader, &file, reader->err));
    const trp_status status = take_file(reader, &file, asset);
    trp_file_close(&file);
    TRP_TRY(status);
    if (*asset)
        return edit_baked(reader, asset);
    if (trp_is_project(reader->path))
        return trp_import_project(reader, run, asset);

    trp_report_progress(reader, "reading", 0);
    TRP_TRY(trp_read_source(reader));
    trp_arena_free(reader->scratch);
    if (reader->source->sprite_frames.count != 0) {
        TRP_TRY(refuse_character_options(reader));
        TRP_TRY(trp_add_sprite_files(reader));
    } else {
        TRP_TRY(refuse_sprite_options(reader));
        TRP_TRY(trp_prepare_source(reader));
        TRP_TRY(trp_edit_source(reader));
        TRP_TRY(trp_warn_of_source_flaws(reader));
    }
    return bake_source(reader, asset);
}

static trp_status import_file(const char *path, trp_bytes bytes, const trp_import_desc *desc, trp_asset **asset,
                              trp_error *err)
{
    import_job job = {0};
    trp_status status = start(&job, path, desc);
    job.reader.bytes = bytes;
    trp_asset *made = NULL;
    if (status == TRP_OK)
        status = make_asset(&job.reader, &made);
    if (status == TRP_OK)
        status = trp_mark_clips(&job.desc, false, made, &job.error);
    if (status == TRP_OK)
        status = trp_convert_textures(&job.reader, made);
    if (status == TRP_OK)
        *asset = made;
    else
        trp_asset_destroy(made);
    trp_arena_free(&job.scratch);
    trp_arena_free(&job.arena);
    if (status != TRP_OK && err) {
        *err = job.error;
        trp_error_prefix(err, "%s", path);
    }
    return status;
}

static trp_status run(const char *path, trp_bytes bytes, const trp_import_desc *desc, trp_asset **asset, trp_error *err)
{
    if (!path || !asset)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "an import needs a path and a place for the asset");
    trp_import_desc whole;
    if (TRP_DESC_COPY(trp_import_desc, &whole, desc, NULL) == TRP_OK && whole.part_file_count != 0 &&
        !trp_is_project(path))
        return trp_import_with_parts(import_file, path, bytes, &whole, asset, err);
    return import_file(path, bytes, desc, asset, err);
}

/* Last of all, so that an edit may name what parts and projects have added. */
static trp_status run_and_edit(const char *path, trp_bytes bytes, const trp_import_desc *desc, trp_asset **asset,
                               trp_error *err)
{
    trp_import_desc whole;
    if (!asset || TRP_DESC_COPY(trp_import_desc, &whole, desc, NULL) != TRP_OK || !whole.edit)
        return run(path, bytes, desc, asset, err);
    trp_asset *made = NULL;
    TRP_TRY(run(path, bytes, desc, &made, err));
    trp_status status = trp_asset_edit(made, whole.edit, err);
    if (status == TRP_OK)
        status = trp_mark_clips(&whole, true, made, err);
    if (status == TRP_OK) {
        *asset = made;
        return TRP_OK;
    }
    trp_asset_destroy(made);
    trp_error_prefix(err, "%s", path);
    return status;
}

trp_status trp_import(const char *path, const trp_import_desc *desc, trp_asset **asset, trp_error *err)
{
    return run_and_edit(path, (trp_bytes){0}, desc, asset, err);
}

trp_status trp_import_memory(const char *path, const void *bytes, size_t size, const trp_import_desc *desc,
                             trp_asset **asset, trp_error *err)
{
    if (!bytes)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "trp_import_memory needs bytes");
    return run_and_edit(path, (trp_bytes){bytes, size}, desc, asset, err);
}
