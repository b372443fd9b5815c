// The events of the clip that is playing: as a list, and on the timeline.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "pages.h"

constexpr float GRIP = 7;

static json_t *clip_item(const panel_frame &frame)
{
    return frame.model.time.clip_name ? item_named(frame.root(), "clips", frame.model.time.clip_name) : nullptr;
}

static void place(const panel_frame &frame, json_t *event, float time_s, float length_s)
{
    place_event(event, time_s, length_s, trp_asset_clip(frame.file().asset, frame.layer().clip)->duration_s);
}

static void add_event(panel_frame &frame, float time_s, float length_s)
{
    json_t *clip = edit_clip(frame.root(), frame.model.time.clip_name);
    place(frame, append_named(clip, "events", length_s > 0 ? "window" : "event"), time_s, length_s);
}

static void draw_event_row(panel_frame &frame, json_t *clip, uint32_t index)
{
    json_t *event = item_at(clip, "events", index);
    float time_s = number_of(event, "time", 0), length_s = number_of(event, "length", 0);
    ImGui::PushID(static_cast<int>(index));
    ImGui::SetNextItemWidth(-268);
    fields{frame, event}.text("##name", "name");
    ImGui::PushItemWidth(70);
    ImGui::SameLine();
    bool moved = ImGui::DragFloat("##time", &time_s, 0.005F, 0, NO_LIMIT, "%.3f s", CLAMPED);
    ImGui::SameLine();
    moved |= ImGui::DragFloat("##length", &length_s, 0.005F, 0, NO_LIMIT, "%.3f s", CLAMPED);
    if (frame.edits_if(moved))
        place(frame, event, time_s, length_s);
    ImGui::SameLine();
    fields{frame, event}.number("##value", "value", 0, -NO_LIMIT, NO_LIMIT);
    ImGui::PopItemWidth();
    ImGui::SameLine();
    if (frame.edits_if(ImGui::Button("×")))
        remove_item(clip, "events", index);
    ImGui::PopID();
}

static void draw_events(panel_frame &frame)
{
    const timeline &time = frame.model.time;
    heading("Events");
    if (frame.edits_if(ImGui::Button("Add event")))
        add_event(frame, time.time_s, 0);
    hint("At the playhead. Or double-click the timeline.");
    ImGui::SameLine();
    if (frame.edits_if(ImGui::Button("Add window")))
        add_event(frame, time.time_s, time.duration_s / 5);
    hint("An event with a length, such as the part of a swing that can hit");
    json_t *clip = clip_item(frame);
    if (count_items(clip, "events") == 0)
        return;
    const float right = ImGui::GetContentRegionMax().x;
    ImGui::TextDisabled("Name");
    for (const auto &[title, from_right] : {std::pair{"Time", 260.0F}, {"Length", 182.0F}, {"Value", 104.0F}}) {
        ImGui::SameLine(right - from_right);
        ImGui::TextDisabled("%s", title);
    }
    for (uint32_t i = 0; i < count_items(clip, "events"); i++)
        draw_event_row(frame, clip, i);
}

void draw_events_page(panel_frame &frame)
{
    const char *name = frame.model.time.clip_name;
    const name_list clips = clip_names(frame);
    const uint32_t clicked = name_box("Clip", name ? name : "", clips);
    frame.ask_if(clicked != TRP_NONE, ASK_PLAY, clicked);
    if (!name)
        return;
    const name_list modes = {"clamp", "ping-pong"};
    const uint32_t mode = name_box("At the end", text_of(clip_item(frame), "mode"), modes, "loop");
    hint("What a state that plays this clip does");
    if (frame.edits_if(mode != TRP_NONE))
        set_text(edit_clip(frame.root(), name), "mode", mode < modes.size() ? modes[mode].c_str() : "");
    draw_events(frame);
    if (frame.model.editing.touched)
        tidy_clip(frame.root(), name);
}

bool is_project_event(const panel_frame &frame, const timeline_mark &mark)
{
    const json_t *clip = item_named(frame.model.editing.shown, "clips", frame.model.time.clip_name);
    for (uint32_t i = 0; mark.name && i < count_items(clip, "events"); i++) {
        const json_t *event = item_at(clip, "events", i);
        if (std::strcmp(text_of(event, "name"), mark.name) == 0 &&
            std::fabs(number_of(event, "time", 0) - mark.time_s) < 1e-3F)
            return true;
    }
    return false;
}

std::vector<timeline_mark> project_events(const panel_frame &frame)
{
    std::vector<timeline_mark> marks;
    for (uint32_t i = 0; i < count_items(clip_item(frame), "events"); i++) {
        const json_t *event = item_at(clip_item(frame), "events", i);
        marks.push_back({text_of(event, "name"), number_of(event, "time", 0), number_of(event, "length", 0)});
    }
    return marks;
}

// An event is held by its start, and a window by its end too.
struct grip {
    uint32_t event = TRP_NONE;
    bool by_end = false;
    float offset_s = 0; // from the pointer
};

static grip grip_at(const panel_frame &frame, float time_s, float reach_s)
{
    const std::vector<timeline_mark> marks = project_events(frame);
    grip nearest;
    for (uint32_t i = 0; i < marks.size(); i++) {
        for (const bool by_end : {false, true}) {
            const float offset_s = marks[i].time_s + (by_end ? marks[i].length_s : 0) - time_s;
            if (std::fabs(offset_s) < reach_s) {
                nearest = {i, by_end, offset_s};
                reach_s = std::fabs(offset_s);
            }
        }
    }
    return nearest;
}

bool drag_events(panel_frame &frame, float pointer_s, float seconds_per_point)
{
    static grip held;
    if (!frame.root() || !frame.model.editing.is_open)
        return false;
    const grip under = grip_at(frame, pointer_s, GRIP * seconds_per_point);
    if (ImGui::IsItemHovered() && under.event != TRP_NONE)
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActivated()) {
        held = under;
        if (frame.edits_if(held.event == TRP_NONE && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)))
            add_event(frame, pointer_s, 0);
    }
    json_t *event = item_at(clip_item(frame), "events", held.event);
    if (!ImGui::IsItemActive() || !event)
        return false;
    const float time_s = number_of(event, "time", 0), length_s = number_of(event, "length", 0);
    const float to_s = std::clamp(pointer_s + held.offset_s, 0.0F, frame.model.time.duration_s * 0.9999F);
    const bool stretches = held.by_end || ImGui::GetIO().KeyShift;
    if (frame.edits_if(ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)))
        place(frame, event, stretches ? time_s : to_s, stretches ? to_s - time_s : length_s);
    frame.ask_if(true, ASK_SEEK, 0, to_s);
    return true;
}
