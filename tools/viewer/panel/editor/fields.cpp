#include <algorithm>
#include <cstring>

#include "pages.h"

name_list names_in(const json_t *owner, const char *list)
{
    name_list names;
    for (uint32_t i = 0; i < count_items(owner, list); i++)
        names.emplace_back(text_of(item_at(owner, list, i), "name"));
    return names;
}

name_list clip_names(const panel_frame &frame)
{
    name_list names;
    for (uint32_t i = 0; trp_asset_clip(frame.file().asset, i); i++)
        names.emplace_back(trp_asset_clip(frame.file().asset, i)->name);
    return names;
}

static uint32_t name_rows(const char *shown, const name_list &names, const char *none)
{
    const auto count = static_cast<uint32_t>(names.size());
    uint32_t clicked = none && name_row(count, none, "", shown[0] == '\0') ? count : TRP_NONE;
    for (uint32_t i = 0; i < count; i++)
        clicked = name_row(i, names[i].c_str(), "", names[i] == shown) ? i : clicked;
    return clicked;
}

uint32_t name_box(const char *label, const char *shown, const name_list &names, const char *none)
{
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float height = ImGui::GetFrameHeight();
    const ImVec4 room(at.x, at.y, at.x + ImGui::CalcItemWidth() - height, at.y + height);
    ImDrawList *list = ImGui::GetWindowDrawList();
    uint32_t clicked = TRP_NONE;
    if (ImGui::BeginCombo(label, "", ImGuiComboFlags_HeightLarge)) {
        clicked = name_rows(shown, names, none);
        ImGui::EndCombo();
    }
    const bool is_none = shown[0] == '\0' && none;
    list->AddText(nullptr, 0, at + ImGui::GetStyle().FramePadding,
                  ImGui::GetColorU32(is_none ? ImGuiCol_TextDisabled : ImGuiCol_Text), is_none ? none : shown, nullptr,
                  0, &room);
    return clicked;
}

uint32_t name_menu(const char *label, const name_list &names)
{
    if (ImGui::Button(label))
        ImGui::OpenPopup(label);
    ImGui::SetNextWindowPos(ImVec2(ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y));
    ImGui::SetNextWindowSizeConstraints(ImVec2(240, 0), ImVec2(240, 360));
    if (!ImGui::BeginPopup(label))
        return TRP_NONE;
    const uint32_t clicked = name_rows("", names, nullptr);
    ImGui::EndPopup();
    return clicked;
}

// Gives what is typed as it changes, and otherwise nothing.
static std::string typed_over(const char *label, const char *text)
{
    std::string typed = text;
    typed.resize(typed.size() + 256);
    const bool changed = ImGui::InputText(label, typed.data(), typed.size(), ImGuiInputTextFlags_AutoSelectAll);
    typed.resize(changed ? std::strlen(typed.c_str()) : 0);
    return typed;
}

void fields::text(const char *label, const char *key) const
{
    const std::string typed = typed_over(label, text_of(object, key));
    if (frame.edits_if(!typed.empty()))
        set_text(object, key, typed.c_str());
}

void fields::flag(const char *label, const char *key) const
{
    bool set = json_is_true(json_object_get(object, key));
    if (frame.edits_if(ImGui::Checkbox(label, &set)))
        set_flag(object, key, set);
}

void fields::name(const char *label, const char *key, const name_list &names, const char *none) const
{
    const uint32_t clicked = name_box(label, text_of(object, key), names, none);
    if (frame.edits_if(clicked != TRP_NONE))
        set_text(object, key, clicked < names.size() ? names[clicked].c_str() : "");
}

void fields::number(const char *label, const char *key, float fallback, float lowest, float highest,
                    const char *format) const
{
    float value = number_of(object, key, fallback);
    if (frame.edits_if(ImGui::DragFloat(label, &value, 0.01F, lowest, highest, format, CLAMPED)))
        set_number(object, key, value, fallback);
}

void rename_field(panel_frame &frame, const char *label, json_t *owner, const char *list, uint32_t index)
{
    ImGui::PushID(list);
    ImGui::PushID(static_cast<int>(index));
    const std::string typed = typed_over(label, text_of(item_at(owner, list, index), "name"));
    if (frame.edits_if(!typed.empty()))
        rename_item(frame.root(), owner, list, index, typed.c_str());
    ImGui::PopID();
    ImGui::PopID();
}

bool delete_button(panel_frame &frame, const char *label, json_t *owner, const char *list, uint32_t index)
{
    const json_t *item = item_at(owner, list, index);
    const bool in_use = item && owner == frame.root() && is_in_use(owner, list, text_of(item, "name"));
    ImGui::BeginDisabled(!item || in_use);
    const bool pressed = frame.edits_if(ImGui::Button(label));
    ImGui::EndDisabled();
    if (in_use && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled))
        ImGui::SetTooltip("A layer uses it");
    if (pressed)
        delete_item(frame.root(), owner, list, index);
    return pressed;
}

bool item_chooser(panel_frame &frame, const char *list, uint32_t &chosen, bool has_room)
{
    const uint32_t count = count_items(frame.root(), list);
    chosen = std::min(chosen, std::max(count, 1U) - 1);
    ImGui::SetNextItemWidth(-126);
    ImGui::BeginDisabled(count == 0);
    const uint32_t clicked = name_box("##chosen", count ? text_of(item_at(frame.root(), list, chosen), "name") : "",
                                      names_in(frame.root(), list));
    ImGui::EndDisabled();
    chosen = clicked != TRP_NONE ? clicked : chosen;
    ImGui::SameLine();
    ImGui::BeginDisabled(!has_room);
    const bool adds = frame.edits_if(ImGui::Button("Add"));
    ImGui::EndDisabled();
    ImGui::SameLine();
    delete_button(frame, "Delete", frame.root(), list, chosen);
    chosen = adds ? count : chosen;
    return adds;
}

picture::picture(float height) : low(ImGui::GetCursorScreenPos()), list(ImGui::GetWindowDrawList())
{
    const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0F), height);
    high = low + size;
    ImGui::InvisibleButton("picture", size);
    list->AddRectFilled(low, high, IM_COL32(18, 20, 25, 255), 4);
    list->PushClipRect(low, high, true);
}

picture::~picture()
{
    list->PopClipRect();
}
