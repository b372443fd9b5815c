#include "project_json.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "output/paths.h"

bool is_project_path(const char *path)
{
    static const char ending[] = ".troupe.json";
    const size_t length = strlen(path);
    return length >= sizeof ending - 1 && strcasecmp(path + length - (sizeof ending - 1), ending) == 0;
}

typedef struct writer {
    const char *folder;
    bool leaves_folder;
    bool failed;
} writer;

static void put(writer *w, json_t *object, const char *key, json_t *value)
{
    w->failed = json_object_set_new(object, key, value) != 0 || w->failed;
}

/* Adds to the list under a key, which is made on first use. */
static void append(writer *w, json_t *object, const char *key, json_t *value)
{
    if (!json_object_get(object, key))
        put(w, object, key, json_array());
    w->failed = json_array_append_new(json_object_get(object, key), value) != 0 || w->failed;
}

/* The shortest number that gives this float again, once it is divided by `scale` and added to `start`. */
static double shortest_for(float value, double scale, double start)
{
    char text[32] = "";
    for (int digits = 1; digits <= 15 && (float)(start + strtod(text, NULL) / scale) != value; digits++)
        snprintf(text, sizeof text, "%.*g", digits, (value - start) * scale);
    return strtod(text, NULL);
}

static void put_float(writer *w, json_t *object, const char *key, float value, double scale)
{
    if (value != 0)
        put(w, object, key, json_real(shortest_for(value, scale, 0)));
}

static void put_count(writer *w, json_t *object, const char *key, uint32_t count)
{
    if (count != 0)
        put(w, object, key, json_integer(count));
}

static void put_text(writer *w, json_t *object, const char *key, const char *text)
{
    if (text)
        put(w, object, key, json_string(text));
}

static void put_flag(writer *w, json_t *object, const char *key, bool set)
{
    if (set)
        put(w, object, key, json_true());
}

static void append_path(writer *w, json_t *root, const char *key, const char *path)
{
    char relative[LONGEST_PATH];
    const bool fits = relative_path(w->folder, path, relative);
    w->leaves_folder = w->leaves_folder || (fits && strncmp(relative, "../", 3) == 0);
    append(w, root, key, fits ? json_string(relative) : NULL);
}

static json_t *grid_json(writer *w, const trp_flipbook_desc *grid)
{
    static const char *const corners[] = {NULL, "top-right", "bottom-left", "bottom-right"};
    json_t *object = json_object();
    put_count(w, object, "columns", grid->columns);
    put_count(w, object, "rows", grid->rows);
    put_count(w, object, "first_cell", grid->first_cell);
    put_count(w, object, "frames", grid->frame_count);
    put_flag(w, object, "reverse", grid->flags & TRP_FLIPBOOK_REVERSE);
    put_text(w, object, "mode", grid->mode != TRP_PLAY_LOOP ? mode_names[grid->mode] : NULL);
    put_text(
        w, object, "corner",
        corners[(grid->flags & TRP_FLIPBOOK_FROM_RIGHT ? 1 : 0) + (grid->flags & TRP_FLIPBOOK_FROM_BOTTOM ? 2 : 0)]);
    put_flag(w, object, "by_columns", grid->flags & TRP_FLIPBOOK_BY_COLUMNS);
    put_count(w, object, "margin", grid->margin);
    put_count(w, object, "spacing", grid->spacing);
    return object;
}

static json_t *options_json(writer *w, const trp_import_desc *desc)
{
    static const char *const axes[] = {NULL, "x", "y", "z"};
    json_t *object = json_object();
    put_float(w, object, "max_error", desc->max_error_m, 1000);
    put_float(w, object, "unit", desc->unit_m, 1);
    put_text(w, object, "up", axes[desc->up_axis]);
    put_text(w, object, "code_page", desc->code_page);
    for (const import_switch *each = import_switches; each->option; each++)
        put_flag(w, object, each->key, desc->flags & each->flag);
    put_text(w, object, "textures",
             desc->flags & TRP_IMPORT_TEXTURE_BLOCKS  ? "blocks"
             : desc->flags & TRP_IMPORT_TEXTURE_NAMES ? "names"
                                                      : NULL);
    put_text(w, object, "root_joint", desc->root_motion_joint);
    for (uint32_t i = 0; i < desc->attachment_count; i++)
        append(w, object, "attach", json_pack("[ss]", desc->attachments[i].first, desc->attachments[i].second));
    for (uint32_t i = 0; i < desc->joint_map_count; i++)
        append(w, object, "joint_map", json_pack("[ss]", desc->joint_map[i].first, desc->joint_map[i].second));

    char color[8];
    snprintf(color, sizeof color, "%06X", desc->color_key & 0xFFFFFF);
    put_float(w, object, "fps", desc->frames_per_second, 1);
    put_text(w, object, "color_key", desc->color_key ? color : NULL);
    put_count(w, object, "atlas_side", desc->atlas_side);
    put_text(w, object, "pivot", desc->pivot);
    if (desc->grid)
        put(w, object, "grid", grid_json(w, desc->grid));
    return object;
}

/* The item of "clips" with that name, which is added if there is none. */
static json_t *clip_named(writer *w, json_t *root, const char *name)
{
    for (size_t i = 0; !w->failed; i++) {
        if (i == json_array_size(json_object_get(root, "clips")))
            append(w, root, "clips", json_pack("{ss}", "name", name));
        json_t *clip = json_array_get(json_object_get(root, "clips"), i);
        if (clip && strcmp(json_string_value(json_object_get(clip, "name")), name) == 0)
            return clip;
    }
    return NULL;
}

static void put_cuts(writer *w, json_t *root, const trp_import_desc *desc)
{
    for (const trp_clip_cut *cut = desc->cuts; cut != desc->cuts + desc->cut_count; cut++) {
        json_t *clip = clip_named(w, root, cut->name);
        put_text(w, clip, "from", cut->take);
        put(w, clip, cut->in_frames ? "cut_frames" : "cut", json_pack("[ff]", cut->start, cut->end));
    }
}

static void put_markers(writer *w, json_t *root, const trp_import_desc *desc)
{
    for (const trp_clip_marker *marker = desc->markers; marker != desc->markers + desc->marker_count; marker++) {
        json_t *clip = clip_named(w, root, marker->clip);
        if (marker->event)
            append(w, clip, "events", json_pack("{sssf}", "name", marker->event, "time", marker->time_s));
        else
            append(w, clip, "footfalls", json_real(marker->time_s));
    }
}

static void put_edits(writer *w, json_t *root, const trp_import_desc *desc)
{
    static const char *const motions[] = {"none", "travel", "all"};
    const trp_edit_desc edit = desc->edit ? *desc->edit : (trp_edit_desc){0};
    for (uint32_t i = 0; i < edit.clip_count; i++) { /* mirrors are made in the order of their items */
        if (edit.clips[i].mirror_of)
            put_text(w, clip_named(w, root, edit.clips[i].clip), "mirror_of", edit.clips[i].mirror_of);
    }
    for (uint32_t i = 0; i < edit.clip_count; i++) {
        json_t *clip = clip_named(w, root, edit.clips[i].clip);
        for (uint32_t k = 0; k < edit.clips[i].window_count; k++) {
            const trp_window *window = &edit.clips[i].windows[k];
            const double time_s = shortest_for(window->start_s, 1, 0);
            json_t *event = json_pack("{sssfsf}", "name", window->name, "time", time_s, "length",
                                      shortest_for(window->end_s, 1, time_s));
            put_float(w, event, "value", window->value, 1);
            append(w, clip, "events", event);
        }
    }
    for (uint32_t i = 0; i < edit.spring_count; i++) {
        const trp_spring *spring = &edit.springs[i];
        append(w, root, "springs",
               json_pack("{sssfsf}", "joint", spring->joint, "stiffness", shortest_for(spring->stiffness, 1, 0), "drag",
                         shortest_for(spring->drag, 1, 0)));
    }
    for (uint32_t i = 0; i < desc->clip_motion_count; i++)
        put_text(w, clip_named(w, root, desc->clip_motions[i].clip), "root_motion",
                 motions[desc->clip_motions[i].choice]);
}

json_t *project_json(const char *path, const import_options *options, const char *folder, bool *leaves_folder)
{
    const trp_import_desc desc = import_desc_of(options);
    writer w = {.folder = folder};
    json_t *root = json_pack("{si}", "version", 1);
    append_path(&w, root, "sources", path);
    for (uint32_t i = 0; i < desc.clip_file_count; i++)
        append_path(&w, root, "sources", desc.clip_files[i]);
    for (uint32_t i = 0; i < desc.part_file_count; i++)
        append_path(&w, root, "parts", desc.part_files[i]);
    put(&w, root, "options", options_json(&w, &desc));
    put_cuts(&w, root, &desc);
    put_edits(&w, root, &desc);
    put_markers(&w, root, &desc);
    *leaves_folder = w.leaves_folder;
    if (!w.failed)
        return root;
    json_decref(root);
    return NULL;
}
