#include "image_output.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <stb_image_write.h>

#include "report.h"
#include "safe_output.h"

enum {
    LONGEST_PATH = 4096
};

static trp_status cannot_write(const char *path, const char *cause, trp_error *err)
{
    return fail_with(err, TRP_ERR_IO, "%.300s: cannot write it: %s", path, cause);
}

/* A draft must be on the disk before it takes its name, or a power cut could leave neither file. */
static bool write_and_close(FILE *file, const void *bytes, size_t size, bool is_draft)
{
    const bool written =
        fwrite(bytes, 1, size, file) == size && fflush(file) == 0 && (!is_draft || fsync(fileno(file)) == 0);
    return fclose(file) == 0 && written;
}

/* A file that has been written whole, and is waiting to take its name. Signals are held until it is settled. */
typedef struct draft_file {
    const char *path;
    char temporary[LONGEST_PATH]; /* empty if there is none */
} draft_file;

static trp_status write_draft(draft_file *draft, const void *bytes, size_t size, trp_error *err)
{
    hold_signals();
    /* A pipe or a device must be written to, not replaced. */
    const char *path = draft->path;
    struct stat existing;
    const bool exists = stat(path, &existing) == 0;
    if (exists && !S_ISREG(existing.st_mode)) {
        FILE *file = fopen(path, "wb");
        return file && write_and_close(file, bytes, size, false) ? TRP_OK : cannot_write(path, strerror(errno), err);
    }

    char temporary[LONGEST_PATH];
    if (snprintf(temporary, sizeof temporary, "%s.%ld.part", path, (long)getpid()) >= (int)sizeof temporary)
        return cannot_write(path, strerror(ENAMETOOLONG), err);
    FILE *file = fopen(temporary, "wbx");
    if (file)
        memcpy(draft->temporary, temporary, sizeof temporary);
    if (file && exists) /* some file systems have no permissions, so this may fail */
        (void)fchmod(fileno(file), existing.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    return file && write_and_close(file, bytes, size, true) ? TRP_OK : cannot_write(path, strerror(errno), err);
}

/* Gives a draft its name if all has gone well so far, and otherwise removes it. */
static trp_status settle_draft(const draft_file *draft, trp_status status, trp_error *err)
{
    const bool exists = draft->temporary[0] != '\0';
    if (exists && status == TRP_OK && rename(draft->temporary, draft->path) != 0)
        status = cannot_write(draft->path, strerror(errno), err);
    if (exists && status != TRP_OK)
        remove(draft->temporary);
    release_signals();
    return status;
}

trp_status write_file(const char *path, const void *bytes, size_t size, trp_error *err)
{
    draft_file draft = {.path = path};
    return settle_draft(&draft, write_draft(&draft, bytes, size, err), err);
}

typedef struct png_output {
    const char *path;
    trp_error *err;
    trp_status status;
} png_output;

/* stb hands over a PNG in one piece. */
static void on_encoded(void *user, void *bytes, int size)
{
    png_output *output = user;
    output->status = write_file(output->path, bytes, (size_t)size, output->err);
}

trp_status write_png(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height, trp_error *err)
{
    if (((uint64_t)width * 4 + 1) * height > INT_MAX / 4 * 3)
        return cannot_write(path, "the image is too large", err);
    png_output output = {.path = path, .err = err};
    if (!stbi_write_png_to_func(on_encoded, &output, (int)width, (int)height, 4, pixels, (int)width * 4))
        return out_of_memory(err);
    return output.status;
}

trp_status write_png_and_text(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height,
                              const char *text_path, const char *text, trp_error *err)
{
    draft_file draft = {.path = text_path};
    trp_status status = write_draft(&draft, text, strlen(text), err);
    if (status == TRP_OK)
        status = write_png(path, pixels, width, height, err);
    return settle_draft(&draft, status, err);
}
