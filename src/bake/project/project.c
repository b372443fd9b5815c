#include "bake/project/project.h"

#include "asset/asset.h"
#include "bake/project/body.h"
#include "bake/project/clips.h"
#include "bake/project/graph.h"
#include "bake/project/options.h"
#include "bake/project/sprite_clips.h"
#include "bake/sprite/timelines.h"
#include "import/side_file.h"

enum {
    PROJECT_VERSION = 1
};

/* The import knows nothing of places in a project, so the sources are read again, unedited, to find the wrong name. */
static void explain_missing_name(const trp_field *root, trp_file_importer *import_sources, const char *path,
                                 trp_import_desc desc)
{
    desc.flags =
        (desc.flags | TRP_IMPORT_NO_LEVELS) & ~(trp_import_flags)(TRP_IMPORT_ROOT_MOTION | TRP_IMPORT_DROP_UNUSED);
    desc.attachment_count = desc.cut_count = desc.clip_motion_count = desc.trimmed_clip_count = 0;
    desc.root_motion_joint = NULL;
    trp_asset *unedited = NULL;
    if (import_sources(path, (trp_bytes){0}, &desc, &unedited, NULL) == TRP_OK)
        trp_check_option_names(root, unedited);
    trp_asset_destroy(unedited);
}

static void apply_sprites(const trp_field *root, trp_asset *asset)
{
    trp_apply_project_sprites(root, asset);
    trp_apply_project_body(root, asset); /* which finds no joints for them */
    asset->info.clip_count = 0;          /* a baked source's timelines are for its own clips */
    asset->timelines = NULL;
    const bool has_layers = trp_field_length(TRP_MEMBER(root, "layers")) != 0 || asset->graph.layer_count != 0;
    if (has_layers && trp_project_ok(root))
        trp_field_try(root, trp_add_timelines(root->project->reader, asset));
}

static void apply_character(const trp_field *root, trp_asset *asset)
{
    const trp_field options = trp_member(root, "options");
    if (trp_member(&options, "pivot").value)
        trp_reject(TRP_MEMBER(&options, "pivot"), TRP_ERR_UNSUPPORTED, "pivots are for sprites");
    trp_check_project_clips(TRP_MEMBER(root, "clips"));
    trp_apply_project_clips(TRP_MEMBER(root, "clips"), asset);
    trp_apply_project_body(root, asset);
    trp_add_project_mirrors(TRP_MEMBER(root, "clips"), asset);
}

static trp_status import_root(const trp_field *root, trp_file_importer *import_sources, trp_asset **asset)
{
    trp_project *project = root->project;
    const trp_field version = trp_member(root, "version"), clips = trp_member(root, "clips");
    if (trp_field_count(&version, 1, INT32_MAX) > PROJECT_VERSION)
        trp_reject(&version, TRP_ERR_UNSUPPORTED, "this Troupe reads projects up to version %d", PROJECT_VERSION);
    trp_field_object(root, "$schema|version|*sources|parts|options|clips|springs|colliders|legs|masks|spaces|"
                           "parameters|layers|slots_per_layer");
    for (uint32_t i = 0; i < trp_field_length(&clips); i++)
        trp_field_object(TRP_ITEM(&clips, i), NULL);

    trp_import_desc desc = *project->reader->desc;
    desc.struct_size = sizeof desc; /* 0 if the caller gave none */
    desc.marker_count = 0;          /* the caller's go on the finished clips, by the project's names */
    const char *path = trp_read_project_options(root, &desc);
    TRP_TRY(project->status);
    if (trp_is_project(path))
        trp_reject(TRP_MEMBER(root, "sources"), TRP_ERR_UNSUPPORTED, "a project cannot be another's source");
    TRP_TRY(project->status);

    const trp_status status = import_sources(path, (trp_bytes){0}, &desc, asset, project->reader->err);
    if (status == TRP_ERR_NOT_FOUND)
        explain_missing_name(root, import_sources, path, desc);
    TRP_TRY(project->status);
    TRP_TRY(status);
    if ((*asset)->info.sprite_frame_count != 0)
        apply_sprites(root, *asset);
    else
        apply_character(root, *asset);
    trp_read_project_graph(root, *asset);
    return project->status;
}

/* Otherwise the later of two equal keys would silently replace the earlier. */
static trp_status refuse_repeated_keys(const trp_project *project)
{
    json_error_t error = {0};
    json_t *again =
        json_loadb(project->text.chars, project->text.size, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &error);
    json_decref(again);
    if (again)
        return TRP_OK;
    return TRP_FAIL(project->reader->err, TRP_ERR_CORRUPT, "line %d, column %d: %s", error.line, error.column,
                    error.text);
}

trp_status trp_import_project(trp_reader *reader, trp_file_importer *import_sources, trp_asset **asset)
{
    trp_project project = {.reader = reader};
    trp_field root = {.project = &project};
    TRP_TRY(trp_read_text(reader, reader->bytes, &project.text));
    TRP_TRY(trp_parse_json(reader, reader->bytes, &root.value));
    trp_status status = refuse_repeated_keys(&project);
    if (status == TRP_OK)
        status = import_root(&root, import_sources, asset);
    json_decref(root.value);
    return status;
}
