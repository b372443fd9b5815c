// A layer's state machine as boxes and arrows, with the state that it is in.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "pages.h"

static const ImVec2 HALF_BOX(52, 15);
constexpr float KNOB_RADIUS = 5;
constexpr float ARROW_SPACING = 7;
static const char PLACE_KEY[] = "x-at"; // which the bake passes over

static float length_of(ImVec2 v)
{
    return std::hypot(v.x, v.y);
}

// The boxes' centres on the screen. One more than the states stands for any state.
static std::vector<ImVec2> lay_out(const json_t *layer, const picture &sheet, ImVec2 origin)
{
    const uint32_t count = count_items(layer, "states");
    const float spread = std::max(static_cast<float>(count) / 7, 1.0F);
    std::vector<ImVec2> centres;
    for (uint32_t i = 0; i < count; i++) {
        const json_t *at = json_object_get(item_at(layer, "states", i), PLACE_KEY);
        const float angle = 6.2831853F * static_cast<float>(i) / static_cast<float>(count);
        const ImVec2 on_ring = ImVec2(-140 * std::cos(angle), -76 * std::sin(angle)) * spread;
        centres.push_back(origin + ImVec2(number_of(at, "x", on_ring.x), number_of(at, "y", on_ring.y)));
    }
    centres.push_back(sheet.low + HALF_BOX + ImVec2(6, 6));
    return centres;
}

static uint32_t box_at(const std::vector<ImVec2> &centres, ImVec2 point)
{
    uint32_t found = TRP_NONE;
    for (uint32_t i = 0; i < centres.size(); i++) {
        const ImVec2 apart = point - centres[i];
        found = std::fabs(apart.x) < HALF_BOX.x + 2 * KNOB_RADIUS && std::fabs(apart.y) < HALF_BOX.y ? i : found;
    }
    return found;
}

// Gives how far the pointer is from it.
static float draw_arrow(ImDrawList *list, ImVec2 from, ImVec2 to, float aside, ImU32 color)
{
    const float length = length_of(to - from);
    if (length < 1) { // a state's own: a loop over its box
        const ImVec2 centre = from - ImVec2(aside, HALF_BOX.y + 4);
        list->AddCircle(centre, 10, color, 0, 2);
        return std::fabs(length_of(ImGui::GetIO().MousePos - centre) - 10);
    }
    const ImVec2 along = (to - from) * (1 / length), across(-along.y, along.x);
    from = from + across * aside;
    const ImVec2 tip = from + along * (length / 2 + 7), base = tip - along * 13;
    list->AddLine(from, from + along * length, color, 2);
    list->AddTriangleFilled(tip, base + across * 6, base - across * 6, color);
    const ImVec2 pointer = ImGui::GetIO().MousePos - from;
    return length_of(pointer - along * std::clamp(pointer.x * along.x + pointer.y * along.y, 0.0F, length));
}

// Gives the one under the pointer.
static uint32_t draw_arrows(const json_t *layer, const std::vector<ImVec2> &centres, ImDrawList *list, uint32_t chosen)
{
    std::vector<std::pair<uint32_t, uint32_t>> drawn;
    uint32_t nearest = TRP_NONE;
    float reach = ARROW_SPACING;
    for (uint32_t i = 0; i < count_items(layer, "transitions"); i++) {
        const json_t *transition = item_at(layer, "transitions", i);
        const std::pair ends{json_object_get(transition, "from")
                                 ? find_item(layer, "states", text_of(transition, "from"))
                                 : count_items(layer, "states"),
                             find_item(layer, "states", text_of(transition, "to"))};
        if (ends.first == TRP_NONE || ends.second == TRP_NONE)
            continue;
        const auto alike = static_cast<float>(std::count(drawn.begin(), drawn.end(), ends));
        drawn.push_back(ends);
        const float distance = draw_arrow(list, centres[ends.first], centres[ends.second], ARROW_SPACING * (1 + alike),
                                          i == chosen ? ACCENT : ImGui::GetColorU32(ImGuiCol_TextDisabled));
        nearest = distance < reach ? i : nearest;
        reach = std::min(reach, distance);
    }
    return nearest;
}

// `progress` is negative unless the machine is in this state.
static void draw_box(ImDrawList *list, ImVec2 centre, const char *name, ImU32 outline, float progress)
{
    const ImVec2 low = centre - HALF_BOX, high = centre + HALF_BOX, size = ImGui::CalcTextSize(name);
    list->AddRectFilled(low, high, progress >= 0 ? IM_COL32(34, 96, 62, 255) : IM_COL32(46, 52, 62, 255), 5);
    if (progress >= 0)
        list->AddRectFilled({low.x + 4, high.y - 6}, {low.x + 8 + (2 * HALF_BOX.x - 12) * progress, high.y - 3}, LIVE);
    list->AddRect(low, high, outline, 5, 0, 2);
    list->AddCircleFilled({high.x, centre.y}, KNOB_RADIUS, ImGui::GetColorU32(ImGuiCol_TextDisabled));
    const ImVec4 room(low.x, low.y, high.x - KNOB_RADIUS - 2, high.y);
    list->AddText(nullptr, 0, {std::max(centre.x - size.x / 2, low.x + 5), centre.y - size.y / 2 - 1},
                  ImGui::GetColorU32(ImGuiCol_Text), name, nullptr, 0, &room);
}

static void draw_boxes(const panel_frame &frame, const json_t *layer, const std::vector<ImVec2> &centres,
                       ImDrawList *list)
{
    const editor_model &editing = frame.model.editing;
    const uint32_t index = find_item(editing.shown, "layers", text_of(layer, "name"));
    const trp_layer_status *status = index < TRP_MAX_LAYERS ? &frame.model.graph.layers[index] : nullptr;
    const json_t *live = status ? item_at(item_at(editing.shown, "layers", index), "states", status->state) : nullptr;
    for (uint32_t i = 0; i < count_items(layer, "states"); i++) {
        const char *name = text_of(item_at(layer, "states", i), "name");
        const bool is_chosen = i == editing.chosen.state && editing.chosen.transition == TRP_NONE;
        const ImU32 outline = is_chosen ? ACCENT : i == 0 ? AMBER : 0;
        draw_box(list, centres[i], name, outline,
                 live && std::strcmp(text_of(live, "name"), name) == 0 ? status->progress : -1);
    }
    draw_box(list, centres.back(), "any state", 0, -1);
}

// What the pointer took hold of when the button went down.
struct graph_drag {
    uint32_t box;
    bool by_knob;
    ImVec2 offset; // of the box, or of the whole graph, from the pointer
};

static void follow_drag(panel_frame &frame, json_t *layer, const std::vector<ImVec2> &centres, const graph_drag &drag,
                        ImVec2 origin)
{
    const ImVec2 pointer = ImGui::GetIO().MousePos;
    json_t *from = item_at(layer, "states", drag.box), *to = item_at(layer, "states", box_at(centres, pointer));
    if (drag.by_knob && ImGui::IsItemActive()) {
        draw_arrow(ImGui::GetWindowDrawList(), centres[drag.box], pointer, 0, ACCENT);
    } else if (frame.edits_if(drag.by_knob && ImGui::IsItemDeactivated() && to && to != from)) {
        frame.model.editing.chosen.transition = count_items(layer, "transitions");
        add_transition(layer, from ? text_of(from, "name") : nullptr, text_of(to, "name"));
    } else if (frame.edits_if(ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 4))) {
        const ImVec2 at = pointer + drag.offset - origin;
        json_object_set_new(from, PLACE_KEY,
                            json_pack("{sisi}", "x", static_cast<int>(at.x), "y", static_cast<int>(at.y)));
    }
}

void draw_state_graph(panel_frame &frame, json_t *layer)
{
    static graph_drag drag{TRP_NONE, false, {}};
    static ImVec2 pan;
    editor_choice &chosen = frame.model.editing.chosen;
    const picture sheet(230);
    const uint32_t count = count_items(layer, "states");
    sheet.list->AddText({sheet.low.x + 8, sheet.high.y - 21}, IM_COL32(112, 120, 134, 255),
                        count > 1    ? "Drag from a state's knob to another for a transition."
                        : count == 1 ? "Add another state."
                                     : "Add a state. The first is where the machine starts.");
    if (count == 0)
        return;
    const ImVec2 origin = (sheet.low + sheet.high) * 0.5F + pan, pointer = ImGui::GetIO().MousePos;
    const std::vector<ImVec2> centres = lay_out(layer, sheet, origin);
    const uint32_t arrow = draw_arrows(layer, centres, sheet.list, chosen.transition), under = box_at(centres, pointer);
    if (ImGui::IsItemActivated()) {
        const bool on_box = under != TRP_NONE;
        drag = {under, on_box && (under == count || pointer.x > centres[under].x + HALF_BOX.x - 2 * KNOB_RADIUS),
                (on_box ? centres[under] : pan) - pointer};
        chosen.state = under < count ? under : TRP_NONE;
        chosen.transition = on_box ? TRP_NONE : arrow;
        pan = !on_box && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) ? ImVec2() : pan;
    }
    if (drag.box < centres.size())
        follow_drag(frame, layer, centres, drag, origin);
    else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 4))
        pan = pointer + drag.offset;
    draw_boxes(frame, layer, centres, sheet.list);
}
