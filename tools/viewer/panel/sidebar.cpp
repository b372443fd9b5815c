// The file's name and warnings, above the controls for its kind.
#include "parts.h"

static void draw_file_choice(panel_frame &frame)
{
    viewer_model &model = frame.model;
    const char *name = model.is_demo ? "Demo" : model.file_count != 0 ? frame.file().name : "No file";
    const float button_width = ImGui::CalcTextSize("EditReload").x + 4 * ImGui::GetStyle().FramePadding.x + 3;
    const float width = ImGui::GetContentRegionAvail().x - button_width - ImGui::GetStyle().ItemSpacing.x;
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImDrawList *list = ImGui::GetWindowDrawList();
    ImGui::SetNextItemWidth(width);
    if (model.file_count <= 1) {
        ImGui::Dummy(ImVec2(width, ImGui::GetFrameHeight()));
    } else if (ImGui::BeginCombo("##file", "")) {
        for (uint32_t i = 0; i < model.file_count; i++)
            frame.ask_if(name_row(i, model.files[i].name, "", i == model.chosen_file), ASK_CHOOSE_FILE, i);
        ImGui::EndCombo();
    }
    const ImVec2 padding(model.file_count > 1 ? ImGui::GetStyle().FramePadding.x : 0, ImGui::GetStyle().FramePadding.y);
    const ImVec4 room(at.x, at.y, at.x + width - (model.file_count > 1 ? ImGui::GetFrameHeight() : 0),
                      at.y + ImGui::GetFrameHeight());
    list->AddText(nullptr, 0, ImVec2(at.x + padding.x, at.y + padding.y), IM_COL32_WHITE, name, nullptr, 0, &room);
    ImGui::SameLine();
    model.editing.is_open ^= ImGui::Button("Edit");
    hint("Opens, edits and saves projects (E)");
    ImGui::SameLine(0, 3);
    frame.ask_if(ImGui::Button("Reload"), ASK_RELOAD);
    hint("R. A file that changes is reloaded by itself.");
}

static void draw_warnings(const trp_asset *asset)
{
    const uint32_t count = trp_asset_get_info(asset)->warning_count;
    if (count == 0)
        return;
    ImGui::PushStyleColor(ImGuiCol_Text, AMBER);
    if (ImGui::TreeNodeEx("warnings", ImGuiTreeNodeFlags_NoTreePushOnOpen, "%s", counted(count, "warning").c_str())) {
        for (uint32_t i = 0; i < count; i++)
            ImGui::TextWrapped("%s", trp_asset_warning(asset, i));
    }
    ImGui::PopStyleColor();
}

void draw_sidebar(panel_frame &frame)
{
    draw_file_choice(frame);
    if (frame.model.kind == SHOWS_NOTHING) {
        ImGui::TextDisabled(frame.model.loading ? "Loading..." : "Drop a model or a sprite here, or Ctrl+O.");
        return;
    }
    const trp_asset_info *info = trp_asset_get_info(frame.file().asset);
    if (frame.model.kind == SHOWS_CHARACTERS)
        ImGui::TextDisabled("%s, %s, %.2f m tall", info->source_format,
                            counted(frame.file().row_count, "joint").c_str(),
                            static_cast<double>(info->rest_max.y - info->rest_min.y));
    else if (!frame.model.is_demo)
        ImGui::TextDisabled("%s, %s", info->source_format, counted(info->sprite_frame_count, "frame").c_str());
    draw_warnings(frame.file().asset);
    (frame.model.kind == SHOWS_CHARACTERS ? draw_character_tabs : draw_sprite_controls)(frame);
}
