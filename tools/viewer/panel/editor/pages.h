// The pages of the editor's pane, and the fields that they share.
#ifndef VIEWER_PANEL_EDITOR_PAGES_H
#define VIEWER_PANEL_EDITOR_PAGES_H

#include <vector>

#include "viewer/editor/edits.h"
#include "viewer/panel/parts.h"

void draw_events_page(panel_frame &frame);
void draw_masks_page(panel_frame &frame);
void draw_spaces_page(panel_frame &frame);
void draw_states_page(panel_frame &frame);
void draw_state_graph(panel_frame &frame, json_t *layer);
void draw_transition(panel_frame &frame, json_t *layer);

constexpr ImU32 LIVE = IM_COL32(96, 214, 140, 255);

using name_list = std::vector<std::string>;
name_list names_in(const json_t *owner, const char *list);
name_list clip_names(const panel_frame &frame);

// Gives the index of a name that was clicked, or TRP_NONE. With `none`, that row comes first and gives names.size().
uint32_t name_box(const char *label, const char *shown, const name_list &names, const char *none = nullptr);

// The same as a button that opens a menu.
uint32_t name_menu(const char *label, const name_list &names);

// Each of these shows one key of an object, and changes it in place.
struct fields {
    panel_frame &frame;
    json_t *object;

    void text(const char *label, const char *key) const;
    void flag(const char *label, const char *key) const;
    void name(const char *label, const char *key, const name_list &names, const char *none = nullptr) const;
    void number(const char *label, const char *key, float fallback, float lowest, float highest,
                const char *format = "%.2f") const;
};

constexpr float NO_LIMIT = 1e6F;

// For an item of one of the owner's lists.
void rename_field(panel_frame &frame, const char *label, json_t *owner, const char *list, uint32_t index);
bool delete_button(panel_frame &frame, const char *label, json_t *owner, const char *list, uint32_t index);

// A row that chooses among one of the project's lists, and adds to it and deletes from it. Says whether Add was
// pressed.
bool item_chooser(panel_frame &frame, const char *list, uint32_t &chosen, bool has_room = true);

// A dark area to draw in, which is the last item. It clips until it goes.
struct picture {
    ImVec2 low, high;
    ImDrawList *list;

    explicit picture(float height);
    picture(const picture &) = delete;
    picture &operator=(const picture &) = delete;
    ~picture();
};

inline ImVec2 operator+(ImVec2 a, ImVec2 b)
{
    return {a.x + b.x, a.y + b.y};
}

inline ImVec2 operator-(ImVec2 a, ImVec2 b)
{
    return {a.x - b.x, a.y - b.y};
}

inline ImVec2 operator*(ImVec2 a, float factor)
{
    return {a.x * factor, a.y * factor};
}

#endif
