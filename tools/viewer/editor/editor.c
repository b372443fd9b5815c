#include "editor.h"

#include <stdlib.h>
#include <string.h>

#include "commands/project_json.h"
#include "draft.h"
#include "json_rewrite.h"

bool editor_is_writing(const editor *self)
{
    return self->bake_due || (self->baking.thread && self->baking.job == BAKE_TO_FILE);
}

void editor_describe(editor *self, viewer_model *model)
{
    editor_model *view = &model->editing;
    const project_file *project = &self->project;
    view->root = project->root;
    view->shown = self->shown;
    view->path = project->path;
    view->unsaved = project_is_unsaved(project);
    view->is_new = !project->is_on_disk;
    view->in_conflict = project->in_conflict;
    view->can_undo = project_can_move(project, false);
    view->can_redo = project_can_move(project, true);
    view->baking = project->root && (self->bake_due || self->tried_revision != project->revision ||
                                     (self->baking.thread && self->baking.job != KEEP_SOURCES));
}

static void forget_project(editor *self)
{
    baker_reset(&self->baking);
    project_close(&self->project);
    json_decref(self->shown);
    self->shown = NULL;
    self->bake_due = false;
}

void editor_close(editor *self)
{
    forget_project(self);
    free(self->loading_text);
}

static void note_shown(editor *self, const char *text)
{
    json_decref(self->shown);
    self->shown = parse_object(text);
}

static void open_project(editor *self, const document *open, viewer_model *model)
{
    editor_model *view = &model->editing;
    if (project_is_unsaved(&self->project))
        editor_tell(model, "The unsaved edits to %s come back when you open it again.",
                    name_in_path(self->project.path));
    else
        view->notice.message[0] = '\0';
    forget_project(self);
    view->chosen = (editor_choice){.state = TRP_NONE, .transition = TRP_NONE};
    if (model->kind != SHOWS_CHARACTERS || open->showing.file_count != 1)
        return;
    const char *path = open->showing.files[0];
    self->import = open->showing.import;
    self->is_draft = !is_project_path(path);
    const trp_status status =
        self->is_draft ? open_draft(&self->project, path, &open->showing.import, &self->import, &view->notice)
                       : project_open(&self->project, path, NULL, &view->notice);
    if (status != TRP_OK) {
        project_close(&self->project);
        return;
    }
    note_shown(self, self->project.saved);
    self->tried_revision = 1;
    if (project_is_unsaved(&self->project))
        editor_tell(model, "These edits were left unsaved. Undo takes them back.");
    view->is_open |= !self->is_draft || project_is_unsaved(&self->project);

    char existing[LONGEST_PATH];
    if (self->is_draft && !project_is_unsaved(&self->project) && find_own_project(path, existing))
        editor_tell(model, "This is a new project. To go on with %s, open that instead.", name_in_path(existing));
}

trp_status editor_commit(editor *self, viewer_model *model, trp_error *err)
{
    if (!model->editing.touched || !self->project.root)
        return TRP_OK;
    model->editing.touched = false;
    model->editing.notice.message[0] = '\0';
    return project_commit(&self->project, err);
}

/* From its first edit on, a draft is what the document shows. */
static trp_status adopt_draft(editor *self, document *open, trp_error *err)
{
    const bool is_draft = self->is_draft;
    self->is_draft = false;
    return is_draft ? document_rename(open, self->project.path, &self->import, err) : TRP_OK;
}

static trp_status show_edits(editor *self, document *open, viewer_model *model, trp_error *err)
{
    self->tried_revision = self->project.revision;
    const trp_status status = adopt_draft(self, open, err);
    json_t *wanted = sources_of_project(self->project.root), *shown = sources_of_project(self->shown);
    const bool same_sources = json_equal(wanted, shown);
    json_decref(wanted);
    json_decref(shown);
    if (status == TRP_OK && same_sources)
        return baker_start(&self->baking, BAKE_PREVIEW, self->project.path, project_text(&self->project), &self->import,
                           err);
    document_want_what_is_shown(open);
    document_reload(open, model);
    return status;
}

static trp_status finish_bake(editor *self, document *open, viewer_model *model, trp_error *err)
{
    trp_asset *preview;
    trp_status status = baker_finish(&self->baking, &preview, err);
    if (status == TRP_OK && self->baking.job == BAKE_TO_FILE)
        editor_tell(model, "Baked %s.", name_in_path(self->baking.output));
    if (preview)
        status = document_show_asset(open, model, preview, err);
    if (preview && status == TRP_OK) {
        note_shown(self, self->baking.text);
        /* A mistake that this edit has mended. A failure to write stays. */
        model->error.status = model->error.status == TRP_ERR_IO ? TRP_ERR_IO : TRP_OK;
    }
    return status;
}

static trp_status start_bake(editor *self, document *open, viewer_model *model, trp_error *err)
{
    if (self->tried_revision != self->project.revision)
        return show_edits(self, open, model, err);
    const baker_job job = self->bake_due ? BAKE_TO_FILE : KEEP_SOURCES;
    self->bake_due = false;
    if (job == KEEP_SOURCES && (self->baking.tried_sources || !model->editing.is_open))
        return TRP_OK;
    return baker_start(&self->baking, job, self->project.path, project_text(&self->project), &self->import, err);
}

/* A reload reads the project from the disk, unless the disk lacks what is being edited. */
static trp_status prepare_load(editor *self, document *open, trp_error *err)
{
    project_file *project = &self->project;
    baker_reset(&self->baking);
    open->text = NULL;
    if (!project->root || self->is_draft || open->wants_other_files)
        return TRP_OK;
    project_read(project, false, NULL); /* the import says what is wrong with a broken file */
    self->tried_revision = project->revision;
    free(self->loading_text);
    self->loading_text = strdup(project_text(project));
    open->text = project_is_unsaved(project) || !project->is_on_disk ? self->loading_text : NULL;
    return self->loading_text ? TRP_OK : out_of_memory(err);
}

/* One import runs at a time: the baker's or the document's. */
static trp_status keep_in_step(editor *self, document *open, viewer_model *model, trp_error *err)
{
    if (self->baking.thread)
        return baker_is_working(&self->baking) ? TRP_OK : finish_bake(self, open, model, err);
    if (!open->load_due && !open->job.thread)
        return self->project.root && !model->editing.touched ? start_bake(self, open, model, err) : TRP_OK;
    if (model->editing.touched) /* a reload would change the tree in the middle of a drag */
        return TRP_OK;

    const bool is_edited = self->project.revision > 1;
    const bool is_other = open->wants_other_files || !self->project.root || (self->is_draft && !is_edited);
    trp_status status = is_edited && !is_other ? adopt_draft(self, open, err) : TRP_OK;
    if (status == TRP_OK && open->load_due && !loader_is_working(&open->job)) {
        document_abandon_load(open);
        status = prepare_load(self, open, err);
    }
    const uint32_t loads = open->load_count;
    if (status == TRP_OK)
        status = document_update(open, model, err);
    if (loads != open->load_count && is_other)
        open_project(self, open, model);
    else if (loads != open->load_count && self->loading_text)
        note_shown(self, self->loading_text);
    return status;
}

trp_status editor_update(editor *self, document *open, viewer_model *model, trp_error *err)
{
    trp_status status = model->editing.held ? TRP_OK : editor_commit(self, model, err);
    if (status == TRP_OK)
        status = keep_in_step(self, open, model, err);
    editor_describe(self, model);
    return status;
}
