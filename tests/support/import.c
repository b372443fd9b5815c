#include "support/import.h"

#include "support/counting_allocator.h"
#include "support/test.h"

static bool open_memory_file(void *user, const char *path, const void **bytes, size_t *size)
{
    for (const memory_file *file = user; file->path; file++) {
        if (strcmp(file->path, path) == 0) {
            *bytes = file->bytes;
            *size = file->size;
            return true;
        }
    }
    return false;
}

trp_file_reader memory_file_reader(const memory_file *files)
{
    return (trp_file_reader){.open = open_memory_file, .user = (void *)files};
}

trp_asset *import_bytes(const char *path, const void *bytes, size_t size, const trp_import_desc *desc)
{
    trp_asset *asset = NULL;
    assert_ok(trp_import_memory(path, bytes, size, desc, &asset, ERR));
    return asset;
}

trp_asset *import_text(const char *path, const char *text)
{
    return import_bytes(path, text, strlen(text), NULL);
}

trp_status try_import(const char *path, const void *bytes, size_t size, const trp_import_desc *desc, trp_error *err)
{
    trp_asset *asset = NULL;
    const trp_status status = trp_import_memory(path, bytes, size, desc, &asset, err);
    trp_asset_destroy(asset);
    return status;
}

bool has_warning(const trp_asset *asset, const char *part)
{
    for (uint32_t i = 0; trp_asset_warning(asset, i); i++) {
        if (strstr(trp_asset_warning(asset, i), part))
            return true;
    }
    return false;
}

trp_pose *pose_at(const trp_asset *asset, uint32_t clip, float time_s)
{
    trp_animator *animator = NULL;
    trp_pose *pose = NULL;
    assert_ok(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, ERR));
    const trp_play_desc play = {.struct_size = sizeof play,
                                .clip = clip,
                                .mode = TRP_PLAY_CLAMP,
                                .flags = TRP_PLAY_CUT | TRP_PLAY_PAUSED,
                                .start_s = time_s};
    if (clip != TRP_NONE)
        assert_ok(trp_animator_play(animator, 0, &play, ERR));
    assert_ok(trp_pose_create(asset, NULL, &pose, ERR));
    assert_ok(trp_pose_evaluate(pose, animator, 0, ERR));
    trp_animator_destroy(animator);
    return pose;
}

trp_mat34 joint_matrix_at(const trp_asset *asset, uint32_t clip, float time_s, const char *joint)
{
    const uint32_t index = trp_asset_find_joint(asset, joint);
    require(index != TRP_NONE, "there is no joint '%s'", joint);
    trp_pose *pose = pose_at(asset, clip, time_s);
    const trp_mat34 model = trp_pose_model(pose)[index];
    trp_pose_destroy(pose);
    return model;
}

trp_vec3 joint_position_at(const trp_asset *asset, uint32_t clip, float time_s, const char *joint)
{
    const trp_mat34 model = joint_matrix_at(asset, clip, time_s, joint);
    return trp_mat34_column(&model, 3);
}

float nearest_vertex_at(const trp_asset *asset, uint32_t clip, float time_s, trp_vec3 point)
{
    trp_pose *pose = pose_at(asset, clip, time_s);
    float nearest = INFINITY;
    for (uint32_t i = 0; trp_asset_mesh(asset, i); i++) {
        const uint32_t count = trp_asset_mesh(asset, i)->vertex_count;
        trp_vec3 *positions = calloc(count, sizeof *positions);
        require(positions, "out of memory");
        assert_ok(trp_skin(asset,
                           TRP_DESC(trp_skin_desc, .mesh = i, .palette = trp_pose_palette(pose),
                                    .morph_weights = trp_pose_morphs(pose), .positions = positions),
                           ERR));
        for (uint32_t v = 0; v < count; v++)
            nearest = fminf(nearest, trp_vec3_distance(positions[v], point));
        free(positions);
    }
    trp_pose_destroy(pose);
    return nearest;
}

static trp_import_desc with_allocator(const trp_import_desc *desc, const trp_allocator *allocator)
{
    trp_import_desc changed = desc ? *desc : (trp_import_desc){.struct_size = sizeof changed};
    changed.allocator = allocator;
    return changed;
}

uint32_t import_cut_short(const char *path, const void *bytes, size_t size, const trp_import_desc *desc)
{
    uint32_t failures = 0;
    for (size_t kept = 0; kept < size; kept += size / 200 + 1) {
        allocation_counts counts = {0};
        const trp_allocator allocator = counting_allocator(&counts);
        const trp_import_desc counted = with_allocator(desc, &allocator);
        void *exact = malloc(TRP_MAX(kept, 1)); /* so that the sanitizer sees a read past the cut */
        require(exact, "out of memory");
        trp_error err = {0};
        const trp_status status = try_import(path, memcpy(exact, bytes, kept), kept, &counted, &err);
        free(exact);
        require(counts.live_blocks == 0, "a cut at %zu leaks", kept);
        require(status == TRP_OK || (strstr(err.message, path) && strlen(err.message) > strlen(path) + 8),
                "a cut at %zu gives '%s'", kept, err.message);
        failures += status != TRP_OK;
    }
    return failures;
}

typedef struct starved_import {
    memory_file file;
    const trp_import_desc *desc;
} starved_import;

static trp_status import_with(const trp_allocator *allocator, void *context, trp_error *err)
{
    const starved_import *job = context;
    const trp_import_desc desc = with_allocator(job->desc, allocator);
    return try_import(job->file.path, job->file.bytes, job->file.size, &desc, err);
}

void import_starved(const char *path, const void *bytes, size_t size, const trp_import_desc *desc)
{
    starved_import job = {{path, bytes, size}, desc};
    fail_each_allocation(import_with, &job);
}
