// The project's masks, painted on the list of joints or on the skeleton in the scene.
#include <cmath>
#include <cstdio>

#include "pages.h"
#include "viewer/editor/mask_weights.h"

constexpr float BRUSH_RADIUS = 12;

static void draw_brush(editor_model &editing)
{
    heading("Brush");
    ImGui::SameLine();
    ImGui::TextDisabled("Drag over the joints, here or in the scene.");
    editing.brush_erases &= !ImGui::RadioButton("Paint", !editing.brush_erases);
    ImGui::SameLine();
    editing.brush_erases |= ImGui::RadioButton("Erase", editing.brush_erases);
    hint("Or hold Ctrl");
    ImGui::SameLine(0, 20);
    ImGui::Checkbox("With all below the joint", &editing.brush_takes_branch);
    ImGui::SliderFloat("Weight", &editing.brush_weight, 0, 1, "%.2f", CLAMPED);
}

// Gives the row under the pointer.
static uint32_t draw_joints(const file_settings &file, const std::vector<float> &weights)
{
    uint32_t hovered = TRP_NONE;
    ImGui::BeginChild("joints");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 3));
    for (uint32_t i = 0; i < file.row_count; i++) {
        const ImVec2 at = ImGui::GetCursorScreenPos();
        const ImVec2 swatch = at + ImVec2(static_cast<float>(file.rows[i].depth) * 10, 1);
        char note[16] = "";
        if (weights[i] > 0)
            std::snprintf(note, sizeof note, "%.2f", static_cast<double>(weights[i]));
        ImGui::GetWindowDrawList()->AddRectFilled(swatch, swatch + ImVec2(13, 13), mask_color(weights[i]), 3);
        ImGui::SetCursorScreenPos(ImVec2(swatch.x + 19, at.y));
        name_row(i, trp_asset_joint(file.asset, file.rows[i].joint)->name, note, false);
        if (ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
            ImGui::IsMouseHoveringRect(at, ImGui::GetItemRectMax()))
            hovered = i;
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
    return hovered;
}

static uint32_t row_in_scene(const panel_frame &frame)
{
    const file_settings &file = frame.file();
    uint32_t nearest = TRP_NONE;
    float reach = BRUSH_RADIUS;
    for (uint32_t i = 0; i < file.row_count; i++) {
        const float distance = distance_from_pointer(frame, file.joint_points[file.rows[i].joint]);
        if (distance < reach && is_drawn_joint(file, file.rows[i].joint)) {
            nearest = i;
            reach = distance;
        }
    }
    return nearest;
}

void draw_masks_page(panel_frame &frame)
{
    editor_model &editing = frame.model.editing;
    if (item_chooser(frame, "masks", editing.chosen.mask))
        append_named(frame.root(), "masks", "mask");
    json_t *mask = item_at(frame.root(), "masks", editing.chosen.mask);
    if (!mask) {
        ImGui::TextDisabled("A mask holds the joints that a layer moves.");
        return;
    }
    rename_field(frame, "Name", frame.root(), "masks", editing.chosen.mask);
    int feather = static_cast<int>(std::fmin(std::fabs(number_of(mask, "feather", 0)), NO_LIMIT));
    if (frame.edits_if(ImGui::SliderInt("Feather", &feather, 0, 8, "%d levels", CLAMPED)))
        set_number(mask, "feather", static_cast<float>(feather), 0);
    hint("Each branch fades in over this many joints");
    fields{frame, mask}.name("And all moved by", "clip", clip_names(frame), "no clip");
    hint("The joints that this clip moves are in the mask too, besides those that are painted");
    draw_brush(editing);

    const file_settings &file = frame.file();
    std::vector<float> weights(file.row_count);
    read_mask_weights(&file, mask, weights.data());
    const uint32_t in_list = draw_joints(file, weights), row = in_list != TRP_NONE ? in_list : row_in_scene(frame);
    if (holds_pointer(frame, row != TRP_NONE) && row != TRP_NONE) {
        const bool erases = editing.brush_erases != ImGui::GetIO().KeyCtrl;
        paint_mask(&file, mask, weights.data(), row, editing.brush_takes_branch, erases ? 0 : editing.brush_weight);
        frame.edits_if(true);
    }
    frame.hovered_joint = row != TRP_NONE ? file.rows[row].joint : frame.hovered_joint;
    frame.painted.resize(trp_asset_get_info(file.asset)->joint_count);
    for (uint32_t i = 0; i < file.row_count; i++)
        frame.painted[file.rows[i].joint] = weights[i];
}
