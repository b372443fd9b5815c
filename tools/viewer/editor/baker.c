#include "baker.h"

#include <stdlib.h>
#include <string.h>

#include <unistd.h>

#include "json_rewrite.h"
#include "read_file.h"
#include "tree.h"

enum {
    STACK_BYTES = 8 << 20 /* as the main thread has */
};

/* The keys that apply to a finished asset. Any other, such as one that a later Troupe adds, goes with the sources. */
static const char *const GRAPH_KEYS[] = {"masks", "spaces", "parameters", "layers", "slots_per_layer", NULL};
static const char *const CLIP_KEYS[] = {"mode", "events", "footfalls", "curves", "mirror_of", NULL};

static void move_keys(json_t *from, json_t *to, const char *const *keys)
{
    for (; *keys; keys++) {
        json_object_set(to, *keys, json_object_get(from, *keys));
        json_object_del(from, *keys);
    }
}

/* Leaves `root` with what imports the sources, and gives the project that adds the rest to the result. */
static json_t *split_project(json_t *root)
{
    json_t *rest = json_pack("{s[s]}", "sources", "sources.troupe"), *clips = json_object_get(root, "clips");
    move_keys(root, rest, GRAPH_KEYS);
    for (size_t i = json_array_size(clips); i-- > 0;) {
        json_t *clip = json_array_get(clips, i);
        move_keys(clip, append_item(rest, "clips", json_pack("{sO*}", "name", json_object_get(clip, "name"))),
                  CLIP_KEYS);
        move_item(rest, "clips", count_items(rest, "clips") - 1, 0); /* mirrors are numbered in this order */
        if (json_object_size(clip) == 1)
            remove_item(root, "clips", i);
    }
    return rest;
}

json_t *sources_of_project(json_t *root)
{
    json_t *sources = json_deep_copy(root);
    json_decref(split_project(sources));
    return sources;
}

static trp_status import_text(baker *self, const char *text, trp_asset **asset)
{
    self->import.text = text;
    return import_asset(self->path, &self->import, asset, &self->err);
}

/* An asset is saved only to a path, so the bytes pass through a temporary file. */
static void keep_sources(baker *self, const json_t *sources)
{
    char path[LONGEST_PATH], *text = json_dumps(sources, 0);
    snprintf(path, sizeof path, "%s/troupe-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    trp_asset *asset = NULL;
    const int descriptor = text && import_text(self, text, &asset) == TRP_OK ? mkstemp(path) : -1;
    if (descriptor >= 0) {
        close(descriptor);
        if (trp_asset_save(asset, path, NULL) == TRP_OK)
            self->sources = read_file(path, &self->sources_size);
        remove(path);
    }
    self->tried_sources = true;
    trp_asset_destroy(asset);
    free(text);
}

static bool lend_sources(void *user, const char *path, const void **bytes, size_t *size)
{
    (void)path;
    const baker *self = user;
    *bytes = self->sources;
    *size = self->sources_size;
    return true;
}

/* A failure is left for the real import, whose message has the right place in the real text. */
static void bake_from_kept_sources(baker *self)
{
    json_t *root = parse_object(self->text), *rest = split_project(root);
    if (!self->tried_sources)
        keep_sources(self, root);
    char *text = self->job == BAKE_PREVIEW && self->sources ? json_dumps(rest, 0) : NULL;
    const trp_file_reader reader = {.open = lend_sources, .user = self};
    const trp_import_limits limits = {.struct_size = sizeof limits, .max_file_bytes = UINT64_MAX};
    if (text)
        trp_import_memory(self->path, text, strlen(text),
                          TRP_DESC(trp_import_desc, .file_reader = &reader, .limits = &limits), &self->preview, NULL);
    free(text);
    json_decref(rest);
    json_decref(root);
}

static trp_status bake_to_file(baker *self)
{
    self->import.outputs[self->import.output_count++] = self->output; /* so that it is never one of the sources */
    trp_asset *asset = NULL;
    trp_status status = import_text(self, self->text, &asset);
    if (status == TRP_OK)
        status = trp_asset_save(asset, self->output, &self->err);
    trp_asset_destroy(asset);
    return status;
}

static int work(void *user)
{
    baker *self = user;
    if (self->job == BAKE_TO_FILE)
        self->status = bake_to_file(self);
    else
        bake_from_kept_sources(self);
    if (self->job == BAKE_PREVIEW && !self->preview)
        self->status = import_text(self, self->text, &self->preview);
    SDL_AtomicSet(&self->done, 1);
    return 0;
}

trp_status baker_start(baker *self, baker_job job, const char *path, const char *text, const import_options *import,
                       trp_error *err)
{
    free(self->text);
    self->text = strdup(text);
    if (!self->text)
        return out_of_memory(err);
    snprintf(self->path, sizeof self->path, "%s", path);
    snprintf(self->output, sizeof self->output, "%.*s", (int)(strlen(path) - strlen(".json")), path);
    self->job = job;
    self->import = *import;
    self->import.hide_warnings = true; /* the first load gave them */
    self->status = TRP_OK;
    SDL_AtomicSet(&self->done, 0);
    self->thread = SDL_CreateThreadWithStackSize(work, "bake", STACK_BYTES, self);
    return self->thread ? TRP_OK : fail_with(err, TRP_ERR_MEMORY, "cannot start the bake: %s", SDL_GetError());
}

bool baker_is_working(baker *self)
{
    return self->thread && !SDL_AtomicGet(&self->done);
}

trp_status baker_finish(baker *self, trp_asset **preview, trp_error *err)
{
    SDL_WaitThread(self->thread, NULL);
    self->thread = NULL;
    *preview = self->preview;
    self->preview = NULL;
    if (self->status != TRP_OK)
        *err = self->err;
    return self->status;
}

void baker_reset(baker *self)
{
    SDL_WaitThread(self->thread, NULL);
    trp_asset_destroy(self->preview);
    free(self->sources);
    free(self->text);
    memset(self, 0, sizeof *self);
}
