// The bar under the scene: the clock's controls, and a track to scrub.
#include <algorithm>

#include "parts.h"

constexpr float TRACK_HEIGHT = 34;

static void draw_transport(panel_frame &frame)
{
    viewer_model &model = frame.model;
    frame.ask_if(ImGui::ArrowButton("back", ImGuiDir_Left), ASK_STEP, 0, -1);
    hint("One frame back (Left)");
    ImGui::SameLine(0, 3);
    model.paused ^= ImGui::Button(model.paused ? "Play###pause" : "Pause###pause", ImVec2(60, 0));
    hint("Space");
    ImGui::SameLine(0, 3);
    frame.ask_if(ImGui::ArrowButton("on", ImGuiDir_Right), ASK_STEP, 0, 1);
    hint("One frame on (Right)");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(110);
    ImGui::SliderFloat("##rate", &model.rate, 0.05F, 4, "%.2fx", CLAMPED | ImGuiSliderFlags_Logarithmic);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right))
        model.rate = 1;
    hint("The speed of the clock. Right-click for 1x.");
    if (model.kind == SHOWS_CHARACTERS) {
        ImGui::SameLine();
        frame.ask_if(ImGui::Checkbox("Follow", &model.follows), ASK_FOLLOW);
        hint("The camera moves with the chosen instance (C)");
    }
    if (!model.time.clip_name)
        return;
    ImGui::SameLine(0, 14);
    ImGui::TextDisabled("%.2f / %.2f s", static_cast<double>(model.time.time_s),
                        static_cast<double>(model.time.duration_s));
    ImGui::SameLine(0, 14);
    ImGui::TextUnformatted(model.time.clip_name);
}

// An event's name stands to its right, as far as the next mark lets it.
static void draw_mark(const timeline_mark &mark, float x, float end_x, float next_x, float top)
{
    ImDrawList *list = ImGui::GetWindowDrawList();
    const float middle = top + TRACK_HEIGHT / 2, radius = 6;
    if (!mark.name) {
        list->AddLine(ImVec2(x, top), ImVec2(x, top + TRACK_HEIGHT), IM_COL32(20, 22, 27, 255));
        return;
    }
    if (end_x > x) {
        list->AddRectFilled(ImVec2(x, top + 5), ImVec2(end_x, top + TRACK_HEIGHT - 5), IM_COL32(255, 190, 84, 56));
        list->AddLine(ImVec2(end_x, top + 5), ImVec2(end_x, top + TRACK_HEIGHT - 5), AMBER, 3);
    }
    list->AddCircleFilled(ImVec2(x, middle), radius, AMBER, 4);
    const ImVec4 room(x, top, next_x - radius, top + TRACK_HEIGHT);
    const ImVec2 at(x + radius + 4, middle - ImGui::GetTextLineHeight() / 2);
    list->AddText(nullptr, 0, at, AMBER, mark.name, nullptr, 0, &room);
    if (ImGui::IsMouseHoveringRect(ImVec2(x - radius, top), ImVec2(x + radius, top + TRACK_HEIGHT)))
        ImGui::SetTooltip("%s at %.3f s", mark.name, static_cast<double>(mark.time_s));
}

static std::vector<timeline_mark> marks_in_order(const panel_frame &frame)
{
    const timeline &time = frame.model.time;
    std::vector<timeline_mark> marks = project_events(frame);
    std::copy_if(time.marks, time.marks + time.mark_count, std::back_inserter(marks),
                 [&](const timeline_mark &mark) { return !is_project_event(frame, mark); });
    std::stable_sort(marks.begin(), marks.end(), [](const auto &a, const auto &b) { return a.time_s < b.time_s; });
    return marks;
}

void draw_timeline(panel_frame &frame)
{
    draw_transport(frame);
    const timeline &time = frame.model.time;
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F), bottom = at.y + TRACK_HEIGHT;
    ImGui::InvisibleButton("track", ImVec2(width, TRACK_HEIGHT));
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddRectFilled(at, ImVec2(at.x + width, bottom), ImGui::GetColorU32(ImGuiCol_FrameBg), 4);
    if (!(time.duration_s > 0))
        return;

    // The very end of a loop is its start again.
    const float share = std::clamp((ImGui::GetIO().MousePos.x - at.x) / width, 0.0F, 0.9999F);
    if (!drag_events(frame, share * time.duration_s, time.duration_s / width))
        frame.ask_if(ImGui::IsItemActive(), ASK_SEEK, 0, share * time.duration_s);
    const auto x_of = [&](float time_s) { return at.x + width * time_s / time.duration_s; };
    const float now = x_of(time.time_s);
    list->AddRectFilled(at, ImVec2(now, bottom), IM_COL32(38, 70, 102, 255), 4, ImDrawFlags_RoundCornersLeft);
    const std::vector<timeline_mark> marks = marks_in_order(frame);
    for (size_t i = 0; i < marks.size(); i++) {
        const float next_s = i + 1 < marks.size() ? marks[i + 1].time_s : time.duration_s;
        draw_mark(marks[i], x_of(marks[i].time_s), x_of(marks[i].time_s + marks[i].length_s), x_of(next_s), at.y);
    }
    list->AddLine(ImVec2(now, at.y - 2), ImVec2(now, bottom + 2), ACCENT, 2);
}
