/* Reads the further files, names their clips, and has them bound or retargeted. */
#include "bake/edit/clip_file.h"

#include <stdlib.h>
#include <string.h>

#include "asset/file/troupe_file.h"
#include "bake/edit/asset_source.h"
#include "bake/edit/stages.h"
#include "bake/prepare/prepare.h"
#include "bake/retarget/retarget.h"
#include "base/math3d.h"
#include "base/utf8.h"
#include "import/formats.h"
#include "import/side_file.h"

enum {
    MOST_RENAMINGS_TOLD = 5 /* of one name, or they would crowd out other warnings */
};

/* What reading one further file owns. */
typedef struct side_job {
    trp_import_desc desc;
    trp_arena arena;
    trp_warning_list warnings;
    trp_source source;
    trp_reader reader;
    trp_asset *asset; /* if it is a .troupe file */
} side_job;

static bool same_format(const trp_source *a, const trp_source *b)
{
    return a->format && b->format && strncmp(a->format, b->format, strcspn(a->format, " ") + 1) == 0;
}

static trp_status read_file(side_job *job, const trp_source *main_source)
{
    trp_reader *reader = &job->reader;
    TRP_TRY(trp_file_read(reader->path, job->desc.file_reader, reader->limits.max_file_bytes, reader->scratch,
                          &reader->bytes, reader->err));
    if (trp_is_troupe_file(reader->bytes)) {
        TRP_TRY(trp_asset_load_memory(reader->bytes.data, reader->bytes.size,
                                      TRP_DESC(trp_load_desc, .allocator = job->desc.allocator), &job->asset,
                                      reader->err));
        TRP_TRY(trp_source_rig_from_asset(reader, job->asset));
        return trp_source_clips_from_asset(reader, job->asset);
    }
    TRP_TRY(trp_read_source(reader));
    /* What the caller says of the main file's units and axes holds for its kind of file only. */
    if (!same_format(&job->source, main_source)) {
        job->desc.unit_m = 0;
        job->desc.up_axis = TRP_UP_FROM_FILE;
    } else if (strncmp(main_source->format, "glTF", 4) == 0 && !(job->desc.flags & TRP_IMPORT_RETARGET) &&
               job->source.axes[2] == TRP_AXIS_Z) {
        /* A VRM 0.x is turned to face +Z, and so are the clips that were made on its joints. */
        memcpy(job->source.axes, main_source->axes, sizeof job->source.axes);
    }
    return trp_prepare_source(reader);
}

/* 1 if no clip has the name. Otherwise the least number that makes it free as "name.2"; 0 when memory runs out. */
static uint32_t free_number(const trp_source *source, const char *wanted, trp_arena *scratch)
{
    const size_t length = strlen(wanted);
    const uint32_t most = source->clips.count + 1;
    bool *taken = TRP_NEW(scratch, bool, most + 1);
    for (uint32_t i = 0; taken && i < source->clips.count; i++) {
        if (strncmp(source->clips.items[i].name, wanted, length) != 0)
            continue;
        const char *suffix = source->clips.items[i].name + length;
        char *end = NULL;
        const unsigned long number = suffix[0] == '.' && suffix[1] > '0' ? strtoul(suffix + 1, &end, 10) : 0;
        if (suffix[0] == '\0' || (number > 1 && number < most && *end == '\0'))
            taken[number != 0 ? number : 1] = true;
    }
    uint32_t number = taken != NULL;
    while (taken && taken[number])
        number++;
    trp_arena_free(scratch);
    return number;
}

static bool copy_curves(const trp_source_clip *from, trp_arena *arena, trp_source_clip *to)
{
    for (uint32_t i = 0; i < from->curves.count; i++) {
        trp_source_track track = from->curves.items[i].track;
        const char *name = trp_arena_printf(arena, "%s", from->curves.items[i].name);
        track.times = TRP_COPY(arena, double, track.times, track.key_count);
        track.values = TRP_COPY(arena, float, track.values, trp_track_value_count(&track));
        trp_source_curve *curve = name && track.times && track.values ? TRP_PUSH(arena, &to->curves) : NULL;
        if (!curve)
            return false;
        *curve = (trp_source_curve){name, track};
    }
    return true;
}

static trp_status add_clip(const trp_clip_file *file, const trp_source_clip *from, const char *wanted)
{
    trp_reader *reader = file->reader;
    const uint32_t number = free_number(reader->source, wanted, reader->scratch);
    const char *name = number > 1 ? trp_arena_printf(reader->arena, "%s.%u", wanted, number)
                                  : trp_arena_string(reader->arena, wanted, strlen(wanted));
    trp_source_clip *clip = name && number != 0 ? TRP_PUSH(reader->arena, &reader->source->clips) : NULL;
    if (!clip)
        return TRP_FAIL_MEMORY(reader->err);
    *clip = (trp_source_clip){.name = name, .duration_s = from->duration_s, .frame_rate_hz = from->frame_rate_hz};
    if (!copy_curves(from, reader->arena, clip))
        return TRP_FAIL_MEMORY(reader->err);
    if (number == 1 || number > MOST_RENAMINGS_TOLD)
        return TRP_OK;
    return trp_warn(reader, "%s: there is already a clip named '%s', so this one is '%s'%s", file->name, wanted, name,
                    number == MOST_RENAMINGS_TOLD ? ", and so on" : "");
}

/* Names are quoted and joined for as long as they fit a line that can be read. */
static const char *list_name(const char *list, uint32_t count, const char *name, trp_arena *arena)
{
    enum {
        MAX_LISTED = 40
    };
    if (count > MAX_LISTED)
        return list;
    if (count == MAX_LISTED)
        return trp_arena_printf(arena, "%s and more", list);
    return trp_arena_printf(arena, "%s%s'%s'", list, count != 0 ? ", " : "", name);
}

/* A baked file gives every node's rotation, moving or not. */
static bool holds_rest(const trp_source *from, const trp_source_track *track)
{
    if (track->path != TRP_PATH_ROTATION || track->key_count != 1)
        return false;
    const float *key = trp_track_key_floats(track, 0);
    const trp_quat held = {key[0], key[1], key[2], key[3]};
    return trp_quat_angle(held, from->nodes.items[track->target].rest.rotation) < 1e-6F;
}

static trp_status report_unused_tracks(const trp_clip_file *file)
{
    const trp_source *from = file->source;
    const char *list = "";
    uint32_t count = 0;
    bool any_bound = false;
    for (uint32_t c = 0; c < from->clips.count; c++) {
        any_bound = any_bound || file->clips[c].tracks.count != 0;
        for (uint32_t i = 0; list && i < from->clips.items[c].tracks.count; i++) {
            const trp_source_track *track = &from->clips.items[c].tracks.items[i];
            if (holds_rest(from, track))
                continue;
            const bool morph = track->path == TRP_PATH_MORPH;
            bool *accounted_for = &(morph ? file->used_morphs : file->used_nodes)[track->target];
            const char *name = morph ? from->morphs.items[track->target].name : from->nodes.items[track->target].name;
            list = *accounted_for ? list : list_name(list, count++, name, file->arena);
            *accounted_for = true;
        }
    }
    if (!list)
        return TRP_FAIL_MEMORY(file->reader->err);
    if (!any_bound)
        return TRP_FAIL(file->reader->err, TRP_ERR_NOT_FOUND,
                        "none of its tracks binds to the character: retarget it, or map the names. It moves %s", list);
    return count == 0 ? TRP_OK : trp_warn(file->reader, "%s: these tracks bind to nothing: %s", file->name, list);
}

/* Exporters often add an empty take beside the real one. */
static void drop_empty_clips(trp_source *source)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < source->clips.count; i++) {
        if (source->clips.items[i].tracks.count != 0)
            source->clips.items[kept++] = source->clips.items[i];
    }
    source->clips.count = kept;
}

static trp_status take_clips(trp_reader *reader, side_job *job, const trp_figure *character)
{
    trp_source *from = &job->source;
    if (from->sprite_frames.count != 0)
        return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED, "sprites cannot be added to a model");
    drop_empty_clips(from);
    if (from->clips.count == 0)
        return TRP_FAIL(reader->err, TRP_ERR_NOT_FOUND, "it has no animation");
    if (reader->source->clips.count + (uint64_t)from->clips.count > TRP_MAX_CLIPS)
        return TRP_FAIL(reader->err, TRP_ERR_LIMIT, "an asset holds at most %d clips", TRP_MAX_CLIPS);

    trp_clip_file file = {
        .reader = reader, .arena = &job->arena, .name = trp_path_file_name(job->reader.path), .source = from};
    char *stem = trp_path_stem(file.arena, file.name);
    file.used_nodes = TRP_NEW(file.arena, bool, (size_t)from->nodes.count * 2); /* each may gain a helper */
    file.used_morphs = TRP_NEW(file.arena, bool, from->morphs.count);
    if (!stem || !file.used_nodes || !file.used_morphs || !trp_rig_make(&file.from, from, file.arena) ||
        !trp_rig_make(&file.to, reader->source, file.arena))
        return TRP_FAIL_MEMORY(reader->err);
    trp_utf8_make_printable(stem);
    for (uint32_t i = 0; i < job->warnings.count; i++)
        TRP_TRY(trp_warn(reader, "%s: %s", file.name, job->warnings.items[i]));
    for (uint32_t i = 0; i < from->clips.count; i++)
        TRP_TRY(add_clip(&file, &from->clips.items[i], from->clips.count == 1 ? stem : from->clips.items[i].name));
    file.clips = &reader->source->clips.items[reader->source->clips.count - from->clips.count];
    TRP_TRY(character ? trp_retarget_clips(&file, character) : trp_bind_clips(&file));
    return report_unused_tracks(&file);
}

/* With no character, its clips are bound by name. */
static trp_status add_file(trp_reader *reader, const char *path, const trp_figure *character)
{
    side_job job = {.desc = *reader->desc, .arena = trp_arena_make(reader->desc->allocator)};
    job.desc.flags |= TRP_IMPORT_ANIMATION_ONLY;
    job.reader = (trp_reader){.path = path,
                              .desc = &job.desc,
                              .limits = reader->limits,
                              .source = &job.source,
                              .arena = &job.arena,
                              .scratch = reader->scratch,
                              .warnings = &job.warnings,
                              .err = reader->err};
    trp_status status = read_file(&job, reader->source);
    trp_arena_free(reader->scratch);
    if (status == TRP_OK)
        status = take_clips(reader, &job, character);
    trp_asset_destroy(job.asset);
    trp_arena_free(&job.arena);
    if (status != TRP_OK)
        trp_error_prefix(reader->err, "%s", path);
    return status;
}

trp_status trp_add_clip_files(trp_reader *reader)
{
    const trp_figure *character = NULL;
    TRP_TRY(trp_find_character(reader, &character));
    for (uint32_t i = 0; i < reader->desc->clip_file_count; i++)
        TRP_TRY(add_file(reader, reader->desc->clip_files[i], character));
    return TRP_OK;
}
