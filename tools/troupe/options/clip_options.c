#include "clip_options.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "text_file.h"

/* A copy that can be split in place. NULL, with the fault reported, if there is no room. */
static char *keep_text(arguments *args, clip_lists *lists, const char *text)
{
    const size_t size = strlen(text) + 1;
    if (size > sizeof lists->text - lists->text_used) {
        wrong_call(args, "the clip options are longer than %zu bytes in all", sizeof lists->text);
        return NULL;
    }
    lists->text_used += size;
    return memcpy(lists->text + lists->text_used - size, text, size);
}

static bool has_room(arguments *args, uint32_t count, uint32_t most, const char *what)
{
    if (count >= most)
        wrong_call(args, "there are more than %u %s", most, what);
    return count < most;
}

/* Ends the text at the separator, and gives what follows. NULL if either part would be empty. */
static char *split_at(const char *text, char *separator)
{
    if (!separator || separator == text || separator[1] == '\0')
        return NULL;
    *separator = '\0';
    return separator + 1;
}

static bool parse_time(const char *text, double *time_s)
{
    return parse_number(text, time_s) && *time_s >= 0;
}

static bool remove_frame_suffix(char *text)
{
    char *last = text + strlen(text) - 1;
    const bool frames = *last == 'f';
    if (frames)
        *last = '\0';
    return frames;
}

static bool parse_cut(char *text, trp_clip_cut *cut)
{
    char *start = split_at(text, strchr(text, '='));
    if (!start)
        return false;
    *cut = (trp_clip_cut){.name = text};
    if (strchr(start, '@')) {
        cut->take = start;
        start = split_at(start, strrchr(start, '@'));
    }
    char *end = start ? split_at(start, strchr(start, ':')) : NULL;
    if (!end)
        return false;
    cut->in_frames = remove_frame_suffix(start);
    return remove_frame_suffix(end) == (cut->in_frames != 0) && parse_time(start, &cut->start) &&
           parse_time(end, &cut->end) && cut->start <= cut->end;
}

static bool parse_event(char *text, trp_clip_marker *marker)
{
    *marker = (trp_clip_marker){.clip = text, .event = split_at(text, strrchr(text, '='))};
    const char *time = marker->event ? split_at(text, strrchr(text, '@')) : NULL;
    return time && parse_time(time, &marker->time_s);
}

static bool parse_footfalls(arguments *args, char *text, trp_import_desc *desc, clip_lists *lists)
{
    char *time = split_at(text, strrchr(text, '@'));
    if (!time)
        return false;
    for (char *next; time && has_room(args, desc->marker_count, MOST_CLIP_EDITS, "markers"); time = next) {
        next = split_at(time, strchr(time, ','));
        trp_clip_marker *marker = &lists->markers[desc->marker_count++];
        *marker = (trp_clip_marker){.clip = text};
        if (!parse_time(time, &marker->time_s))
            return false;
    }
    return true;
}

static char *trimmed(char *text)
{
    static const char blank[] = " \t\r\n\x1A";
    text += strspn(text, blank);
    for (size_t length = strlen(text); length > 0 && strchr(blank, text[length - 1]); length--)
        text[length - 1] = '\0';
    return text;
}

static bool parse_pair(char *text, trp_joint_pair *pair)
{
    char *second = split_at(text, strchr(text, '='));
    if (!second)
        return false;
    *pair = (trp_joint_pair){trimmed(text), trimmed(second)};
    return *pair->first != '\0' && *pair->second != '\0';
}

static void read_joint_map(arguments *args, const char *path, trp_import_desc *desc, clip_lists *lists)
{
    char *whole = read_text_file(path), *next = whole;
    if (!whole)
        wrong_call(args, "%s: %s", path, strerror(errno));
    for (uint32_t number = 1; next && !args->wrong; number++) {
        char *line = next;
        next = split_line(line);
        const char *content = trimmed(line);
        if (*content == '\0' || *content == '#')
            continue;
        char *text = keep_text(args, lists, content);
        if (text && has_room(args, desc->joint_map_count, MOST_CLIP_EDITS, "pairs in the joint map") &&
            !parse_pair(text, &lists->joint_map[desc->joint_map_count++]))
            wrong_call(args, "%s: line %u is not like `name = name`", path, number);
    }
    free(whole);
}

void add_clip_file(arguments *args, const char *path, trp_import_desc *desc, clip_lists *lists)
{
    if (has_room(args, desc->clip_file_count, MOST_CLIP_FILES, "clip files"))
        lists->files[desc->clip_file_count++] = path;
}

/* Like take_text, but *copy can be split, and is NULL after a fault. */
static bool take_copy(arguments *args, const char *name, uint32_t count, clip_lists *lists, const char **value,
                      char **copy)
{
    if (!take_text(args, name, value))
        return false;
    *copy = !args->wrong && has_room(args, count, MOST_CLIP_EDITS, "of one clip option")
                ? keep_text(args, lists, *value)
                : NULL;
    return true;
}

static bool parse_motion(char *text, trp_clip_motion *motion)
{
    static const char *const choices[] = {"none", "travel", "all"};
    const char *choice = split_at(text, strrchr(text, '='));
    for (*motion = (trp_clip_motion){.clip = text}; choice && motion->choice <= TRP_MOTION_TRAVEL_AND_YAW;
         motion->choice++) {
        if (strcmp(choice, choices[motion->choice]) == 0)
            return true;
    }
    return false;
}

static bool parse_mirror(char *text, trp_clip_edit *edit)
{
    *edit = (trp_clip_edit){.clip = text, .mirror_of = split_at(text, strchr(text, '='))};
    return edit->mirror_of != NULL;
}

static bool parse_window(char *text, trp_clip_edit *edit, trp_window *window)
{
    char *start = split_at(text, strrchr(text, '@')), *end = start ? split_at(start, strchr(start, ':')) : NULL;
    char *name = end ? split_at(end, strchr(end, '=')) : NULL;
    const char *value = name ? split_at(name, strchr(name, '=')) : NULL;
    double start_s, end_s, number = 0;
    if (!name || !parse_time(start, &start_s) || !parse_time(end, &end_s) || (value && !parse_number(value, &number)))
        return false;
    *window = (trp_window){name, (float)start_s, (float)end_s, (float)number, 0};
    *edit = (trp_clip_edit){.clip = text, .windows = window, .window_count = 1};
    return start_s <= end_s;
}

static bool parse_spring(char *text, trp_spring *spring)
{
    char *first = split_at(text, strrchr(text, '='));
    const char *second = first ? split_at(first, strchr(first, ',')) : NULL;
    double stiffness, drag;
    if (!second || !parse_number(first, &stiffness) || !parse_number(second, &drag))
        return false;
    *spring =
        (trp_spring){.joint = text, .stiffness = (float)stiffness, .drag = (float)drag, .gravity = {0, -9.81F, 0}};
    return stiffness >= 0 && drag >= 0;
}

static bool take_edit_option(arguments *args, trp_import_desc *desc, clip_lists *lists)
{
    trp_edit_desc *edit = &lists->edit;
    const char *value = "";
    char *text;
    if (take_copy(args, "--mirror", edit->clip_count, lists, &value, &text)) {
        if (text && !parse_mirror(text, &lists->clip_edits[edit->clip_count++]))
            wrong_call(args, "--mirror takes a new name and a clip, like kick_left=kick, not '%s'", value);
    } else if (take_copy(args, "--window", edit->clip_count, lists, &value, &text)) {
        const uint32_t index = text ? edit->clip_count++ : 0;
        if (text && !parse_window(text, &lists->clip_edits[index], &lists->windows[index]))
            wrong_call(args, "--window takes a clip, two times and a name, like slash@0.2:0.35=hit, not '%s'", value);
    } else if (take_copy(args, "--spring", edit->spring_count, lists, &value, &text)) {
        if (text && !parse_spring(text, &lists->springs[edit->spring_count++]))
            wrong_call(args, "--spring takes a joint, a stiffness and a drag, like tail=20,8, not '%s'", value);
    } else if (take_copy(args, "--clip-motion", desc->clip_motion_count, lists, &value, &text)) {
        if (text && !parse_motion(text, &lists->motions[desc->clip_motion_count++]))
            wrong_call(args, "--clip-motion takes a clip and none, travel or all, like shoot=none, not '%s'", value);
    } else {
        return false;
    }
    edit->struct_size = sizeof *edit;
    edit->clips = lists->clip_edits;
    edit->springs = lists->springs;
    return true;
}

bool take_clip_option(arguments *args, trp_import_desc *desc, clip_lists *lists)
{
    const char *value = "";
    char *text;
    if (take_copy(args, "--cut", desc->cut_count, lists, &value, &text)) {
        if (text && !parse_cut(text, &lists->cuts[desc->cut_count++]))
            wrong_call(args, "--cut takes a name, a start and an end, like walk=1.5:2.5, not '%s'", value);
    } else if (take_copy(args, "--attach", desc->attachment_count, lists, &value, &text)) {
        if (text && !parse_pair(text, &lists->attachments[desc->attachment_count++]))
            wrong_call(args, "--attach takes two joints, like rifle=hand_r, not '%s'", value);
    } else if (take_copy(args, "--event", desc->marker_count, lists, &value, &text)) {
        if (text && !parse_event(text, &lists->markers[desc->marker_count++]))
            wrong_call(args, "--event takes a clip, a time and a name, like reload@0.4=magazine_out, not '%s'", value);
    } else if (take_copy(args, "--footfalls", desc->marker_count, lists, &value, &text)) {
        if (text && !parse_footfalls(args, text, desc, lists))
            wrong_call(args, "--footfalls takes a clip and times, like walk@0,0.5, not '%s'", value);
    } else if (take_text(args, "--joint-map", &value)) {
        if (has_room(args, lists->option_file_count, MOST_CLIP_EDITS, "joint maps"))
            lists->option_files[lists->option_file_count++] = value;
        read_joint_map(args, value, desc, lists);
    } else if (take_text(args, "--part", &value)) {
        if (has_room(args, desc->part_file_count, MOST_CLIP_EDITS, "parts"))
            lists->part_files[desc->part_file_count++] = value;
    } else if (take_text(args, "--clips", &value)) {
        add_clip_file(args, value, desc, lists);
    } else {
        return take_text(args, "--root-joint", &desc->root_motion_joint) || take_edit_option(args, desc, lists);
    }
    return true;
}
