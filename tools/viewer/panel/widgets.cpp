#include <cstdio>

#include "parts.h"

bool name_row(uint32_t id, const char *name, const char *note, bool selected)
{
    ImGui::PushID(static_cast<int>(id));
    ImVec2 at = ImGui::GetCursorScreenPos();
    const float note_x = at.x + ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(note).x;
    const bool clicked = ImGui::Selectable("##row", selected);
    at.y = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y - ImGui::GetTextLineHeight()) / 2;
    const ImVec4 room(at.x, at.y, note_x - 6, at.y + ImGui::GetTextLineHeight());
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddText(nullptr, 0, at, ImGui::GetColorU32(ImGuiCol_Text), name, nullptr, 0, &room);
    list->AddText(ImVec2(note_x, at.y), ImGui::GetColorU32(ImGuiCol_TextDisabled), note);
    if (at.x + ImGui::CalcTextSize(name).x > room.z)
        hint(name);
    ImGui::PopID();
    return clicked;
}

std::string counted(uint64_t count, const char *one, const char *many)
{
    return std::to_string(count) + ' ' + (count == 1 ? one : many ? many : std::string(one) + 's');
}

void heading(const char *text)
{
    ImGui::Dummy(ImVec2(0, 2));
    ImGui::TextColored(ImColor(ACCENT), "%s", text);
}

void hint(const char *text)
{
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive())
        ImGui::SetTooltip("%s", text);
}

bool choice_box(const char *label, uint32_t &value, const char *items)
{
    int index = static_cast<int>(value);
    const bool changed = ImGui::Combo(label, &index, items);
    value = static_cast<uint32_t>(index);
    return changed;
}

bool count_drag(const char *label, uint32_t &value, uint32_t lowest, uint32_t highest, const char *format)
{
    // Dear ImGui takes a range of one value to mean no limit.
    ImGui::BeginDisabled(lowest >= highest);
    const bool changed = ImGui::DragScalar(label, ImGuiDataType_U32, &value, 0.1F, &lowest, &highest, format, CLAMPED);
    ImGui::EndDisabled();
    return changed;
}

bool flag_box(const char *label, uint32_t &flags, uint32_t flag)
{
    return ImGui::CheckboxFlags(label, &flags, flag);
}

static void clip_row(panel_frame &frame, uint32_t index)
{
    const trp_clip_info *clip = trp_asset_clip(frame.file().asset, index);
    const trp_sprite_clip *of_sprite = trp_asset_sprite_clip(frame.file().asset, index);
    char note[32];
    if (of_sprite)
        std::snprintf(note, sizeof note, "%s", counted(of_sprite->key_count, "frame").c_str());
    else
        std::snprintf(note, sizeof note, "%.2f s", clip->duration_s);
    const bool clicked = name_row(index, of_sprite ? of_sprite->name : clip->name, note, frame.layer().clip == index);
    frame.ask_if(clicked, ASK_PLAY, index);
}

// A clip that a key, a drop or the command line chose may be far down the list.
static void scroll_to_new_choice(uint32_t clip)
{
    const int row = clip == TRP_NONE ? 0 : static_cast<int>(clip) + 1;
    int &last_row = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("last row"));
    const float top = static_cast<float>(row) * ImGui::GetTextLineHeightWithSpacing(), room = ImGui::GetWindowHeight();
    if (row != last_row && (top < ImGui::GetScrollY() || top + ImGui::GetTextLineHeight() > ImGui::GetScrollY() + room))
        ImGui::SetScrollY(top - room / 2);
    last_row = row;
}

void clip_list(panel_frame &frame, const char *none, float height)
{
    const trp_asset_info *info = trp_asset_get_info(frame.file().asset);
    const uint32_t count = frame.model.kind == SHOWS_SPRITES ? info->sprite_clip_count : info->clip_count;
    const float needed = static_cast<float>(count + 1) * ImGui::GetTextLineHeightWithSpacing() + 6;
    if (!ImGui::BeginListBox("##clips", ImVec2(-1, needed < height ? needed : height)))
        return;
    scroll_to_new_choice(frame.layer().clip);
    frame.ask_if(name_row(TRP_NONE, none, "", frame.layer().clip == TRP_NONE), ASK_PLAY, TRP_NONE);
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(count));
    while (rows.Step()) {
        for (int i = rows.DisplayStart; i < rows.DisplayEnd; i++)
            clip_row(frame, static_cast<uint32_t>(i));
    }
    ImGui::EndListBox();
}

void count_slider(panel_frame &frame)
{
    const uint32_t least = 1, most = 1000000;
    ImGui::SliderScalar("Count", ImGuiDataType_U32, &frame.model.wanted_count, &least, &most, "%u",
                        CLAMPED | ImGuiSliderFlags_Logarithmic);
    frame.ask_if(ImGui::IsItemDeactivatedAfterEdit(), ASK_RESTART);
    hint("Ctrl-click any slider to type its value");
}
