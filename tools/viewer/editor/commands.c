#include "commands.h"

#include <string.h>

#include "tree.h"

static trp_status save(editor *self, document *open, viewer_model *model, bool over_changes, trp_error *err)
{
    trp_status status = project_save(&self->project, over_changes, err);
    model->editing.is_open |= self->project.in_conflict;
    if (status != TRP_OK || self->project.in_conflict)
        return status;
    if (self->is_draft)
        self->tried_revision = 0; /* so that the scene takes the project's name */
    file_watch_renew(&open->files, self->project.path);
    editor_tell(model, "Saved %s.", name_in_path(self->project.path));
    return TRP_OK;
}

static trp_status quit(editor *self, document *open, viewer_model *model, quit_answer answer, trp_error *err)
{
    project_file *project = &self->project;
    const trp_status status = answer == QUIT_SAVING ? save(self, open, model, false, err) : TRP_OK;
    if (answer == QUIT_DISCARDING)
        project_discard(project);
    /* Being told twice, as by a system that is shutting down, is enough while the edits have a backup. */
    const bool insists = answer == QUIT_ASKING && model->editing.asks_to_save && project->is_backed_up;
    model->quits = !project_is_unsaved(project) || answer == QUIT_DISCARDING || insists;
    model->editing.asks_to_save = answer == QUIT_ASKING && !model->quits;
    return status;
}

static trp_status perform(editor *self, document *open, viewer_model *model, request asked, trp_error *err)
{
    if (asked.kind == ASK_OPEN)
        return editor_want_file(self, open, model, model->editing.path_to_open, true, err);
    if (asked.kind == ASK_QUIT)
        return quit(self, open, model, (quit_answer)asked.index, err);
    if (!self->project.root)
        return TRP_OK;
    if (asked.kind == ASK_SAVE)
        return save(self, open, model, asked.index != 0, err);
    model->editing.notice.message[0] = '\0';
    if (asked.kind == ASK_TAKE_FILE)
        return project_read(&self->project, true, err);
    self->bake_due |= asked.kind == ASK_BAKE;
    return asked.kind == ASK_BAKE ? TRP_OK : project_move(&self->project, asked.kind == ASK_REDO, err);
}

trp_status editor_perform(editor *self, document *open, viewer_model *model, request asked, trp_error *err)
{
    trp_status status = editor_commit(self, model, err);
    if (status == TRP_OK)
        status = perform(self, open, model, asked, err);
    editor_describe(self, model);
    return status;
}

trp_status editor_want_file(editor *self, document *open, viewer_model *model, const char *path, bool replace,
                            trp_error *err)
{
    if (project_is_unsaved(&self->project) && !self->project.is_backed_up)
        return fail_with(err, TRP_ERR_IO, "%s: save or undo its edits first, since they have no backup",
                         self->project.path);
    if (replace)
        document_reload(open, model);
    return document_want_file(open, path, replace, err);
}

trp_status editor_want_clips(editor *self, document *open, viewer_model *model, const char *path, trp_error *err)
{
    document_reload(open, model);
    if (!self->project.root || (self->is_draft && self->project.revision == 1))
        return document_want_clips(open, path, err);
    char folder[LONGEST_PATH], relative[LONGEST_PATH];
    folder_of(self->project.path, folder);
    json_t *source = relative_path(folder, path, relative) ? json_string(relative) : NULL;
    if (!source)
        return fail_with(err, TRP_ERR_UNSUPPORTED, "%s: a project cannot hold that path", path);
    document_want_what_is_shown(open);
    if (!open->added_clips)
        open->added_clips = memcpy(self->added_clips, relative, sizeof relative);
    for (uint32_t i = 0; i < count_items(self->project.root, "sources"); i++) {
        if (json_equal(item_at(self->project.root, "sources", i), source)) {
            json_decref(source);
            return TRP_OK;
        }
    }
    append_item(self->project.root, "sources", source);
    model->editing.touched = true;
    return TRP_OK;
}
