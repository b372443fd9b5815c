#include "loader.h"

#include <stdlib.h>

enum {
    STACK_BYTES = 8 << 20 /* as the main thread has, on which the other commands import */
};

/* An import cannot be told to stop, but it unwinds cleanly when it is refused memory. */
static void *allocate_unless_cancelled(void *job, size_t size)
{
    return SDL_AtomicGet(&((loader *)job)->cancelled) ? NULL : malloc(size);
}

static void release(void *job, void *block)
{
    (void)job;
    free(block);
}

static int import_files(void *user)
{
    loader *job = user;
    import_options *import = &job->options.import;
    for (uint32_t i = 0; i < job->options.file_count; i++)
        file_watch_add(&job->files, job->options.files[i]);
    for (uint32_t i = 0; i < import->desc.clip_file_count; i++)
        file_watch_add(&job->files, import->lists.files[i]);
    for (uint32_t i = 0; i < import->desc.part_file_count; i++)
        file_watch_add(&job->files, import->lists.part_files[i]);
    import->desc.side_file = file_watch_add;
    import->desc.side_file_user = &job->files;
    import->desc.allocator = &job->allocator;
    job->status = scene_load(&job->loaded, &job->options, &job->err);
    SDL_AtomicSet(&job->done, 1);
    return 0;
}

trp_status loader_start(loader *job, const scene_options *options, trp_error *err)
{
    *job = (loader){.allocator = {allocate_unless_cancelled, release, job}, .options = *options};
    job->thread = SDL_CreateThreadWithStackSize(import_files, "import", STACK_BYTES, job);
    return job->thread ? TRP_OK : fail_with(err, TRP_ERR_MEMORY, "cannot start the import: %s", SDL_GetError());
}

bool loader_is_working(loader *job)
{
    return job->thread && !SDL_AtomicGet(&job->done);
}

void loader_cancel(loader *job)
{
    SDL_AtomicSet(&job->cancelled, 1);
}

trp_status loader_finish(loader *job, scene *loaded, file_watch *files, trp_error *err)
{
    SDL_WaitThread(job->thread, NULL);
    job->thread = NULL;
    *loaded = job->loaded;
    *files = job->files;
    if (job->status != TRP_OK)
        *err = job->err;
    return job->status;
}
