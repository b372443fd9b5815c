#include "project_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <sys/stat.h>

#include "failure/failure.h"
#include "json_rewrite.h"
#include "output/image_output.h"
#include "read_file.h"

typedef struct project_step {
    struct project_step *earlier, *later;
    char text[];
} project_step;

typedef struct backup_path {
    char text[LONGEST_PATH + sizeof UNSAVED_ENDING];
} backup_path;

static backup_path backup_of(const project_file *project)
{
    backup_path path;
    snprintf(path.text, sizeof path.text, "%s" UNSAVED_ENDING, project->path);
    return path;
}

const char *project_text(const project_file *project)
{
    return project->now->text;
}

bool project_is_unsaved(const project_file *project)
{
    return project->now && project->saved && strcmp(project->now->text, project->saved) != 0;
}

void project_discard(project_file *project)
{
    if (project->is_backed_up)
        remove(backup_of(project).text);
    project->is_backed_up = false;
}

static trp_status back_up(project_file *project, trp_error *err)
{
    if (!project_is_unsaved(project)) {
        project_discard(project);
        return TRP_OK;
    }
    const trp_status status = write_file(backup_of(project).text, project->now->text, strlen(project->now->text), err);
    project->is_backed_up = status == TRP_OK;
    return status;
}

static void free_steps(project_step *step)
{
    while (step) {
        project_step *later = step->later;
        free(step);
        step = later;
    }
}

static trp_status add_step(project_file *project, const char *text, trp_error *err)
{
    if (project->now && strcmp(text, project->now->text) == 0)
        return TRP_OK;
    json_t *root = parse_object(text);
    if (!root)
        return fail_with(err, TRP_ERR_CORRUPT, "%s: it cannot be edited, since it is not JSON in UTF-8", project->path);
    const size_t size = strlen(text) + 1;
    project_step *step = malloc(sizeof *step + size);
    json_decref(step ? project->root : root);
    if (!step)
        return out_of_memory(err);
    *step = (project_step){.earlier = project->now};
    memcpy(step->text, text, size);
    if (project->now) {
        free_steps(project->now->later);
        project->now->later = step;
    }
    project->now = step;
    project->root = root;
    project->revision++;
    return TRP_OK;
}

static bool is_newer(const char *path, const char *other)
{
    struct stat a, b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 &&
           (a.st_mtim.tv_sec != b.st_mtim.tv_sec ? a.st_mtim.tv_sec > b.st_mtim.tv_sec
                                                 : a.st_mtim.tv_nsec > b.st_mtim.tv_nsec);
}

trp_status project_open(project_file *project, const char *path, const char *draft, trp_error *err)
{
    *project = (project_file){.saved = draft ? strdup(draft) : read_file(path, NULL), .is_on_disk = !draft};
    snprintf(project->path, sizeof project->path, "%s", path);
    if (!project->saved)
        return fail_with(err, TRP_ERR_IO, "%s: cannot read it", path);
    const trp_status status = add_step(project, project->saved, err);
    char *left = status == TRP_OK ? read_file(backup_of(project).text, NULL) : NULL;
    project->is_backed_up = left && add_step(project, left, NULL) == TRP_OK;
    project->in_conflict = project_is_unsaved(project) && is_newer(path, backup_of(project).text);
    free(left);
    return status;
}

void project_close(project_file *project)
{
    while (project->now && project->now->earlier)
        project->now = project->now->earlier;
    free_steps(project->now);
    json_decref(project->root);
    free(project->saved);
    *project = (project_file){0};
}

trp_status project_commit(project_file *project, trp_error *err)
{
    char *text = rewrite_json(project_text(project), project->root);
    const trp_status status = text ? add_step(project, text, err) : out_of_memory(err);
    free(text);
    return status == TRP_OK ? back_up(project, err) : status;
}

bool project_can_move(const project_file *project, bool forwards)
{
    return project->now && (forwards ? project->now->later : project->now->earlier);
}

trp_status project_move(project_file *project, bool forwards, trp_error *err)
{
    if (!project_can_move(project, forwards))
        return TRP_OK;
    project_step *step = forwards ? project->now->later : project->now->earlier;
    json_t *root = parse_object(step->text);
    if (!root)
        return out_of_memory(err);
    json_decref(project->root);
    project->root = root;
    project->now = step;
    project->revision++;
    return back_up(project, err);
}

/* The file's text, or NULL if it is missing or is what was last read or written. */
static char *read_change(const project_file *project)
{
    char *text = read_file(project->path, NULL);
    if (text && project->is_on_disk && strcmp(text, project->saved) == 0) {
        free(text);
        return NULL;
    }
    return text;
}

/* Takes over the text, which the file now has. */
static void settle(project_file *project, char *text)
{
    free(project->saved);
    project->saved = text;
    project->is_on_disk = true;
    project->in_conflict = false;
    project_discard(project);
}

trp_status project_read(project_file *project, bool over_edits, trp_error *err)
{
    char *text = over_edits ? read_file(project->path, NULL) : read_change(project);
    if (!text)
        return TRP_OK;
    const bool stays = !over_edits && project_is_unsaved(project) && strcmp(text, project_text(project)) != 0;
    const trp_status status = stays ? TRP_OK : add_step(project, text, err);
    project->in_conflict |= stays;
    if (stays || status != TRP_OK)
        free(text);
    else
        settle(project, text);
    return status;
}

trp_status project_save(project_file *project, bool over_changes, trp_error *err)
{
    char *change = read_change(project);
    project->in_conflict |= change != NULL;
    free(change);
    if (project->in_conflict && !over_changes)
        return TRP_OK;
    char *text = strdup(project_text(project));
    char target[LONGEST_PATH];
    follow_links(project->path, target); /* so that a link stays one */
    const trp_status status = text ? write_file(target, text, strlen(text), err) : out_of_memory(err);
    if (status == TRP_OK)
        settle(project, text);
    else
        free(text);
    return status;
}
