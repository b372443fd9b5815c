// The project's blend spaces, each as a picture with a point that the character follows.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>

#include <troupe/blend_space.h>

#include "pages.h"

constexpr float MARGIN = 44;

static ImVec2 place_of(const json_t *point)
{
    return {number_of(point, "x", 0), number_of(point, "y", 0)};
}

// What the picture shows of the space, with y upwards.
struct chart {
    ImVec2 centre, per_point; // in the space's units
    ImVec2 middle;            // on the screen
    bool is_line;

    ImVec2 on_screen(ImVec2 at) const
    {
        return middle + ImVec2((at.x - centre.x) / per_point.x, (centre.y - at.y) / per_point.y);
    }

    ImVec2 in_space(ImVec2 at) const
    {
        const ImVec2 from = at - middle;
        return centre + ImVec2(from.x * per_point.x, is_line ? 0 : -from.y * per_point.y);
    }
};

static chart chart_of(const json_t *space, const picture &sheet)
{
    ImVec2 low = place_of(item_at(space, "points", 0)), high = low;
    for (uint32_t i = 1; i < count_items(space, "points"); i++) {
        const ImVec2 at = place_of(item_at(space, "points", i));
        low = {std::min(low.x, at.x), std::min(low.y, at.y)};
        high = {std::max(high.x, at.x), std::max(high.y, at.y)};
    }
    const ImVec2 size = high - low, room = sheet.high - sheet.low - ImVec2(2 * MARGIN, 2 * MARGIN);
    return {(low + high) * 0.5F,
            {(size.x > 0 ? size.x : 2) / std::max(room.x, 1.0F), (size.y > 0 ? size.y : 2) / room.y},
            (sheet.low + sheet.high) * 0.5F,
            size.y == 0};
}

// To the power of ten that a few points on the screen come to.
static float snapped(float value, float per_point)
{
    const float step = std::pow(10.0F, std::floor(std::log10(per_point * 8)));
    return std::round(value / step) * step;
}

// A clip is dragged by its name, which leaves its own place free for the ring.
struct name_tag {
    ImVec2 low, high;
};

static name_tag tag_of(const json_t *space, uint32_t index, const picture &sheet, const chart &view)
{
    const json_t *point = item_at(space, "points", index);
    const ImVec2 at = view.on_screen(place_of(point));
    const ImVec2 size = ImGui::CalcTextSize(text_of(point, "clip")) + ImVec2(10, 4);
    const ImVec2 low(std::max(std::min(at.x - size.x / 2, sheet.high.x - size.x - 2), sheet.low.x + 2),
                     at.y + (view.is_line && index % 2 ? 12 : -12 - size.y));
    return {low, low + size};
}

static void draw_points(const panel_frame &frame, const json_t *space, const picture &sheet, const chart &view)
{
    const ImVec2 origin = view.on_screen({0, view.is_line ? view.centre.y : 0});
    sheet.list->AddLine({sheet.low.x, origin.y}, {sheet.high.x, origin.y}, ImGui::GetColorU32(ImGuiCol_Button));
    sheet.list->AddLine({origin.x, sheet.low.y}, {origin.x, sheet.high.y}, ImGui::GetColorU32(ImGuiCol_Button));
    const char *heaviest = frame.layer().space ? frame.model.time.clip_name : nullptr;
    for (uint32_t i = 0; i < count_items(space, "points"); i++) {
        const json_t *point = item_at(space, "points", i);
        const char *clip = text_of(point, "clip");
        const ImVec2 at = view.on_screen(place_of(point));
        const name_tag name = tag_of(space, i, sheet, view);
        const ImU32 color = heaviest && std::strcmp(heaviest, clip) == 0 ? LIVE : AMBER;
        sheet.list->AddCircleFilled(at, 7, color, 4);
        const bool is_chosen = i == frame.model.editing.chosen.point;
        sheet.list->AddRectFilled(name.low, name.high,
                                  ImGui::GetColorU32(is_chosen ? ImGuiCol_Header : ImGuiCol_FrameBg), 4);
        sheet.list->AddText(name.low + ImVec2(5, 2), ImGui::GetColorU32(ImGuiCol_Text), clip);
    }
    if (!frame.layer().space)
        return;
    const ImVec2 at = view.on_screen({frame.layer().x, view.is_line ? view.centre.y : frame.layer().y});
    sheet.list->AddCircle(at, 8, ACCENT, 0, 2.5F);
    sheet.list->AddCircleFilled(at, 2.5F, ACCENT);
    char text[64];
    std::snprintf(text, sizeof text, view.is_line ? "x %.2f" : "x %.2f, y %.2f", static_cast<double>(frame.layer().x),
                  static_cast<double>(frame.layer().y));
    sheet.list->AddText({sheet.low.x + 8, sheet.high.y - 22}, ACCENT, text);
}

static void draw_picture(panel_frame &frame, json_t *space)
{
    static chart view; // which must stand still under a drag
    static uint32_t held;
    static ImVec2 offset; // of the held clip from the pointer
    editor_model &editing = frame.model.editing;
    const picture sheet(240);
    const ImVec2 pointer = ImGui::GetIO().MousePos;
    if (!ImGui::IsItemActive() || ImGui::IsItemActivated()) {
        view = chart_of(space, sheet);
        held = TRP_NONE;
        for (uint32_t i = 0; i < count_items(space, "points"); i++) {
            const name_tag name = tag_of(space, i, sheet, view);
            held = ImGui::IsMouseHoveringRect(name.low, name.high) ? i : held;
        }
        offset = view.on_screen(place_of(item_at(space, "points", held))) - pointer;
    }
    if (ImGui::IsItemActive()) {
        json_t *point = item_at(space, "points", held);
        ImVec2 at = view.in_space(point ? pointer + offset : pointer);
        if (frame.edits_if(point && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 3))) {
            set_number(point, "x", snapped(at.x, view.per_point.x), 0);
            set_number(point, "y", view.is_line ? at.y : snapped(at.y, view.per_point.y), 0);
        }
        at = point ? place_of(point) : at;
        editing.chosen.point = point ? held : editing.chosen.point;
        editing.previews_page = true;
        frame.layer().x = at.x;
        frame.layer().y = at.y;
        frame.ask_if(frame.layer().space != 0, ASK_MOVE_POINT);
    }
    draw_points(frame, space, sheet, view);
}

static void draw_point(panel_frame &frame, json_t *space, const name_list &clips)
{
    uint32_t &chosen = frame.model.editing.chosen.point;
    const uint32_t count = count_items(space, "points");
    ImGui::BeginDisabled(count >= TRP_MAX_BLEND_POINTS);
    const uint32_t added = name_menu("Add clip", clips);
    ImGui::EndDisabled();
    if (frame.edits_if(added != TRP_NONE)) {
        add_point(space, clips[added].c_str());
        chosen = count;
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(count < 2 || chosen >= count);
    if (frame.edits_if(ImGui::Button("Remove clip")))
        remove_item(space, "points", chosen);
    ImGui::EndDisabled();
    const fields point{frame, item_at(space, "points", chosen)};
    if (!point.object)
        return;
    point.name("Clip", "clip", clips);
    point.number("X", "x", 0, -NO_LIMIT, NO_LIMIT);
    point.number("Y", "y", 0, -NO_LIMIT, NO_LIMIT);
    hint("A clip that is off the line makes the space a plane");
    point.number("Speed", "speed", 1, 0.01F, NO_LIMIT, "%.2fx");
}

void draw_spaces_page(panel_frame &frame)
{
    editor_model &editing = frame.model.editing;
    const name_list clips = clip_names(frame);
    const char *playing = frame.model.time.clip_name;
    if (item_chooser(frame, "spaces", editing.chosen.space, !clips.empty()))
        add_point(append_named(frame.root(), "spaces", "space"), playing ? playing : clips[0].c_str());
    const fields space{frame, item_at(frame.root(), "spaces", editing.chosen.space)};
    if (!space.object) {
        ImGui::TextDisabled("A blend space mixes clips by where a point lies among them.");
        return;
    }
    rename_field(frame, "Name", frame.root(), "spaces", editing.chosen.space);
    space.name("Keep in step by", "sync", {"footfalls"}, "time");
    space.number("Smoothing", "smoothing", 0.1F, 0.01F, NO_LIMIT, "%.2f s");
    draw_picture(frame, space.object);
    ImGui::TextDisabled("Drag in the picture to blend. Drag a clip by its name to place it.");
    draw_point(frame, space.object, clips);

    const trp_space handle = 1 + find_item(editing.shown, "spaces", text_of(space.object, "name"));
    editing.previews_page |= editing.touched;
    if (editing.previews_page && handle != 0 && frame.layer().space != handle && frame.asked.kind == ASK_NOTHING)
        frame.ask_if(true, ASK_PLAY_SPACE, handle);
}
