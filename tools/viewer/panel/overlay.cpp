// What lies over the scene: the skeleton, the counts and the error.
#include <cmath>
#include <cstdio>

#include "parts.h"

constexpr ImU32 OUTLINE = IM_COL32(12, 14, 18, 210);
constexpr ImU32 BONE = IM_COL32(132, 226, 255, 255);

static ImVec2 place_of(const screen_point &point)
{
    return {point.x, point.y};
}

void draw_label(ImDrawList *list, ImVec2 at, const char *text)
{
    const ImVec2 size = ImGui::CalcTextSize(text);
    list->AddRectFilled(at, ImVec2(at.x + size.x + 16, at.y + size.y + 10), IM_COL32(20, 22, 27, 190), 4);
    list->AddText(ImVec2(at.x + 8, at.y + 5), ImGui::GetColorU32(ImGuiCol_Text), text);
}

// A kite, wide near the parent, as modelling programs draw it.
static void draw_bone(ImDrawList *list, ImVec2 from, ImVec2 to, ImU32 color)
{
    const ImVec2 along(to.x - from.x, to.y - from.y);
    const float length = std::hypot(along.x, along.y);
    if (length < 1)
        return;
    const float spread = std::fmin(0.08F, 5 / length);
    const ImVec2 waist(from.x + along.x * 0.18F, from.y + along.y * 0.18F), side(along.y * spread, -along.x * spread);
    const ImVec2 left(waist.x + side.x, waist.y + side.y), right(waist.x - side.x, waist.y - side.y);
    list->AddQuadFilled(from, left, to, right, color);
    list->AddQuad(from, left, to, right, OUTLINE);
}

bool is_drawn_joint(const file_settings &file, uint32_t joint)
{
    const bool has_bones = trp_asset_get_info(file.asset)->skeleton_count != 0;
    return joint != TRP_NONE && file.joint_points[joint].shown &&
           (!has_bones || trp_asset_joint(file.asset, joint)->kind == TRP_JOINT_BONE);
}

ImU32 mask_color(float weight)
{
    const ImVec4 from = ImColor(BONE), to = ImColor(AMBER);
    const auto mix = [weight](float a, float b) { return a + (b - a) * weight; };
    return ImColor(mix(from.x, to.x), mix(from.y, to.y), mix(from.z, to.z));
}

float distance_from_pointer(const panel_frame &frame, const screen_point &point)
{
    const ImVec2 pointer = ImGui::GetIO().MousePos;
    const area view = frame.model.view;
    const bool in_view = pointer.x >= view.x && pointer.x < view.x + view.width && pointer.y < view.y + view.height;
    const bool counts = point.shown && in_view && !ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup);
    return counts ? std::hypot(point.x - pointer.x, point.y - pointer.y) : INFINITY;
}

bool holds_pointer(panel_frame &frame, bool is_over)
{
    frame.model.pointer_taken |= is_over;
    if (is_over && ImGui::IsMouseClicked(ImGuiMouseButton_Left))
        frame.model.pointer_holder = ImGui::GetID("holder");
    return frame.model.pointer_holder == ImGui::GetID("holder");
}

static void draw_skeleton(ImDrawList *list, const panel_frame &frame)
{
    const file_settings &file = frame.file();
    const auto is_drawn = [&](uint32_t joint) { return is_drawn_joint(file, joint); };
    const auto color_of = [&](uint32_t joint) {
        return mask_color(frame.painted.empty() ? static_cast<float>(frame.layer().masked[joint])
                                                : frame.painted[joint]);
    };
    for (uint32_t i = 0; i < file.row_count; i++) {
        const uint32_t joint = file.rows[i].joint, parent = trp_asset_joint(file.asset, joint)->authored_parent;
        if (!is_drawn(joint) || !is_drawn(parent))
            continue;
        const ImVec2 from = place_of(file.joint_points[parent]), to = place_of(file.joint_points[joint]);
        // A root on the floor is no limb.
        const trp_joint *above = trp_asset_joint(file.asset, parent);
        if (!is_drawn(above->authored_parent) && above->rest.translation.y == 0)
            list->AddLine(from, to, color_of(parent));
        else
            draw_bone(list, from, to, color_of(parent));
    }
    for (uint32_t i = 0; i < file.row_count; i++) {
        const uint32_t joint = file.rows[i].joint;
        if (!is_drawn(joint))
            continue;
        list->AddCircleFilled(place_of(file.joint_points[joint]), 3.5F, OUTLINE);
        list->AddCircleFilled(place_of(file.joint_points[joint]), 2.5F, color_of(joint));
    }
}

static void draw_chosen(ImDrawList *list, const panel_frame &frame)
{
    const viewer_model &model = frame.model;
    if (model.has_ring && !model.panel_hidden) {
        for (const screen_point &point : model.ring)
            list->PathLineTo(place_of(point));
        list->PathStroke(ACCENT, ImDrawFlags_Closed, 2);
    }
    if (model.skeleton || !frame.painted.empty() || frame.hovered_joint != TRP_NONE)
        draw_skeleton(list, frame);
    if (frame.hovered_joint != TRP_NONE && frame.file().joint_points[frame.hovered_joint].shown) {
        const ImVec2 at = place_of(frame.file().joint_points[frame.hovered_joint]);
        list->AddCircle(at, 8, IM_COL32_WHITE, 0, 2);
        const trp_joint *joint = trp_asset_joint(frame.file().asset, frame.hovered_joint);
        draw_label(list, ImVec2(at.x + 14, at.y - 12), joint->name);
        if (joint->part)
            draw_label(list, ImVec2(at.x + 14, at.y + 14), joint->part);
    }
}

static void draw_counts(ImDrawList *list, const viewer_model &model)
{
    const frame_counts &counts = model.counts;
    char text[200];
    std::snprintf(text, sizeof text, "%u drawn\n%s\n%s, %s\n%.1f ms a frame", counts.drawn,
                  counted(counts.triangles, "triangle").c_str(), counted(counts.draw_calls, "draw call").c_str(),
                  counted(counts.dispatches, "dispatch", "dispatches").c_str(), static_cast<double>(counts.frame_ms));
    draw_label(list, ImVec2(model.view.x + 10, model.view.y + 10), text);
}

static void draw_error(viewer_model &model)
{
    const float margin = 10;
    ImGui::SetNextWindowPos(ImVec2(model.view.x + margin, model.view.y + model.view.height - margin), 0, ImVec2(0, 1));
    ImGui::SetNextWindowSize(ImVec2(model.view.width - 2 * margin, 0));
    ImGui::PushStyleColor(ImGuiCol_WindowBg, IM_COL32(140, 32, 38, 255));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 4);
    if (ImGui::Begin("error", nullptr, FIXED_WINDOW)) {
        ImGui::TextWrapped("%s", model.error.message);
        if (ImGui::Button("Dismiss"))
            model.error.status = TRP_OK;
    }
    ImGui::End();
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
}

void draw_overlay(panel_frame &frame)
{
    viewer_model &model = frame.model;
    const area view = model.view;
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    list->PushClipRect(ImVec2(view.x, view.y), ImVec2(view.x + view.width, view.y + view.height));
    if (model.kind == SHOWS_CHARACTERS)
        draw_chosen(list, frame);
    if (model.kind == SHOWS_SPRITES && !model.panel_hidden)
        draw_sprite_guides(list, frame);
    if (model.kind != SHOWS_NOTHING && !model.panel_hidden)
        draw_counts(list, model);
    if (model.loading)
        draw_label(list, ImVec2(view.x + view.width / 2 - 40, view.y + view.height / 2 - 12), "Loading...");
    list->PopClipRect();
    if (model.error.status != TRP_OK)
        draw_error(model);
}
