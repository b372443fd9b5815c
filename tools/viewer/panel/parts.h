// The parts of the panel, and the widgets that they share.
#ifndef VIEWER_PANEL_PARTS_H
#define VIEWER_PANEL_PARTS_H

#include <string>
#include <vector>

#include <imgui.h>

extern "C" {
#include "viewer/model.h"
}

// One frame of the panel.
struct panel_frame {
    viewer_model &model;
    request asked;
    uint32_t hovered_joint;
    std::vector<float> painted; // each joint's weight, while a mask is being painted

    file_settings &file() const
    {
        return model.files[model.chosen_file];
    }

    layer_choice &layer() const
    {
        return file().layers[model.chosen_layer];
    }

    json_t *root() const
    {
        return model.editing.root;
    }

    // Passes the condition on, and the caller then changes the project's tree.
    bool edits_if(bool condition)
    {
        model.editing.touched |= condition;
        return condition;
    }

    void ask_if(bool condition, request_kind kind, uint32_t index = 0, float amount = 0)
    {
        if (condition)
            asked = {kind, index, amount};
    }
};

void draw_sidebar(panel_frame &frame);
void draw_character_tabs(panel_frame &frame);
void draw_sprite_controls(panel_frame &frame);
void draw_timeline(panel_frame &frame);
void draw_overlay(panel_frame &frame);
void draw_sprite_guides(ImDrawList *list, const panel_frame &frame);
void draw_label(ImDrawList *list, ImVec2 at, const char *text);
void draw_lights(panel_frame &frame);
void draw_editor(panel_frame &frame);
void draw_dialogs(panel_frame &frame);

// The timeline's clip has the project's events as they are being edited, in place of the marks that were baked from
// them.
std::vector<timeline_mark> project_events(const panel_frame &frame);
bool is_project_event(const panel_frame &frame, const timeline_mark &mark);

// For the track, which is the last item. Says whether the pointer holds an event.
bool drag_events(panel_frame &frame, float pointer_s, float seconds_per_point);

bool is_drawn_joint(const file_settings &file, uint32_t joint);
ImU32 mask_color(float weight);

// From a point in the scene. Infinite if the point is not shown, or the pointer is over something else.
float distance_from_pointer(const panel_frame &frame, const screen_point &point);

// Whether a drag is going on that began over a joint or a light. The camera leaves such a drag alone.
bool holds_pointer(panel_frame &frame, bool is_over);

constexpr ImU32 ACCENT = IM_COL32(86, 182, 255, 255);
constexpr ImU32 AMBER = IM_COL32(255, 190, 84, 255);
constexpr ImGuiSliderFlags CLAMPED = ImGuiSliderFlags_AlwaysClamp;
constexpr ImGuiWindowFlags FIXED_WINDOW = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus;

// Text from a file only ever goes through TextUnformatted, AddText or "%s", because a label hides what follows "##".
// This is a list's row, with that text at its left and a note at its right.
bool name_row(uint32_t id, const char *name, const char *note, bool selected);

// A number with its noun, such as "1 mesh". Without `many`, the plural adds an s.
std::string counted(uint64_t count, const char *one, const char *many = nullptr);

void heading(const char *text);
void hint(const char *text); // over the last item
bool choice_box(const char *label, uint32_t &value, const char *items);
bool count_drag(const char *label, uint32_t &value, uint32_t lowest, uint32_t highest, const char *format = "%u");
bool flag_box(const char *label, uint32_t &flags, uint32_t flag);

// `none` names the row that plays no one clip.
void clip_list(panel_frame &frame, const char *none, float height);
void count_slider(panel_frame &frame);

#endif
