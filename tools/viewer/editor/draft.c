#include "draft.h"

#include <stdlib.h>
#include <string.h>

#include <unistd.h>

#include "commands/project_json.h"
#include "json_rewrite.h"
#include "viewer/settings.h"

static int stem_length(const char *path)
{
    const char *dot = strrchr(name_in_path(path), '.');
    return (int)(dot ? (size_t)(dot - path) : strlen(path));
}

bool find_own_project(const char *path, char name[LONGEST_PATH])
{
    return snprintf(name, LONGEST_PATH, "%.*s.troupe.json", stem_length(path), path) < LONGEST_PATH &&
           access(name, F_OK) == 0;
}

/* Baking drops the ".json", which must not give the file's own name. */
static bool choose_name(const char *path, char name[LONGEST_PATH])
{
    const int stem = stem_length(path);
    for (uint32_t number = strcmp(path + stem, ".troupe") == 0 ? 2 : 1;; number++) {
        const int length = number == 1 ? snprintf(name, LONGEST_PATH, "%.*s.troupe.json", stem, path)
                                       : snprintf(name, LONGEST_PATH, "%.*s-%u.troupe.json", stem, path, number);
        if (length >= LONGEST_PATH || access(name, F_OK) != 0)
            return length < LONGEST_PATH;
    }
}

trp_status open_draft(project_file *project, const char *path, const import_options *options, import_options *beside,
                      trp_error *err)
{
    char folder[LONGEST_PATH], name[LONGEST_PATH];
    folder_of(path, folder);
    bool leaves_folder = false;
    json_t *root = choose_name(path, name) ? project_json(path, options, folder, &leaves_folder) : NULL;
    if (json_object_size(json_object_get(root, "options")) == 0)
        json_object_del(root, "options");
    char *text = root ? rewrite_json("{\n  \"version\": 1\n}\n", root) : NULL;
    json_decref(root);
    if (!text)
        return fail_with(err, TRP_ERR_UNSUPPORTED, "%s: a name or a path is not UTF-8, which a project needs", path);
    memset(beside, 0, sizeof *beside);
    beside->limits = options->limits;
    beside->desc.flags = leaves_folder ? TRP_IMPORT_ANY_FOLDER : options->desc.flags & TRP_IMPORT_ANY_FOLDER;
    const trp_status status = project_open(project, name, text, err);
    free(text);
    return status;
}
