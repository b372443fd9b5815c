// The parts of the panel, and the widgets that they share.
#ifndef VIEWER_PANEL_PARTS_H
#define VIEWER_PANEL_PARTS_H

#include <string>

#include <imgui.h>

#include "viewer/model.h"

// One frame of the panel.
struct panel_frame {
    viewer_model &model;
    request asked;
    uint32_t hovered_joint;

    file_settings &file() const
    {
        return model.files[model.chosen_file];
    }

    layer_choice &layer() const
    {
        return file().layers[model.chosen_layer];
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
