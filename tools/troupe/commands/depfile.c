#include "depfile.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "failure/failure.h"
#include "output/image_output.h"
#include "output/paths.h"

/* No escape for a line break suits both tools, so such a name becomes a file that is missing, and is always baked. */
static void write_name(FILE *stream, const char *name)
{
    for (; *name != '\0'; name++) {
        if (*name == ' ' || *name == '#' || *name == ':' || *name == '$')
            fputc(*name == '$' ? '$' : '\\', stream);
        fputc((unsigned char)*name < ' ' ? '_' : *name, stream);
    }
}

void depfile_begin(depfile *rule, const char *target)
{
    *rule = (depfile){0};
    rule->stream = open_memstream(&rule->text, &rule->size);
    if (!rule->stream)
        return;
    write_name(rule->stream, target);
    fputc(':', rule->stream);
}

void depfile_add(void *rule, const char *path)
{
    FILE *stream = ((depfile *)rule)->stream;
    char absolute[LONGEST_PATH];
    struct stat status;
    if (!stream || stat(path, &status) != 0 || !absolute_path(path, absolute))
        return;
    fputs(" \\\n  ", stream);
    write_name(stream, absolute);
}

trp_status depfile_end(depfile *rule, const char *path, trp_error *err)
{
    bool is_whole = rule->stream && fputc('\n', rule->stream) != EOF && !ferror(rule->stream);
    is_whole = rule->stream && fclose(rule->stream) == 0 && is_whole;
    trp_status status = TRP_OK;
    if (path)
        status =
            is_whole ? write_file(path, rule->text, rule->size, err) : fail_with(err, TRP_ERR_MEMORY, "out of memory");
    free(rule->text);
    return status;
}
