// The stage's lights: their list and fields, and their handles in the scene.
#include <algorithm>
#include <cmath>

#include "parts.h"

constexpr float DISPLAY_GAMMA = 2.2F;
constexpr float HANDLE_RADIUS = 9;

// Without its brightness, as a screen shows it.
static ImVec4 hue_of(const light_choice &choice)
{
    const auto shown = [&](float linear) { return std::pow(linear / choice.brightness, 1 / DISPLAY_GAMMA); };
    return {shown(choice.light.color.x), shown(choice.light.color.y), shown(choice.light.color.z), 1};
}

static void draw_color(light_choice &choice)
{
    ImVec4 hue = hue_of(choice);
    bool changed = ImGui::ColorEdit3("Colour", &hue.x);
    changed |=
        ImGui::DragFloat("Brightness", &choice.brightness, choice.brightness / 100, 1e-6F, 1e9F, "%.3g", CLAMPED);
    const auto linear = [&](float shown) { return std::pow(std::max(shown, 0.0F), DISPLAY_GAMMA) * choice.brightness; };
    if (changed)
        choice.light.color = {linear(hue.x), linear(hue.y), linear(hue.z)};
}

static void draw_direction(trp_vec3 &way)
{
    float turn = std::atan2(way.x, way.z), tilt = std::asin(std::clamp(-way.y, -1.0F, 1.0F));
    bool changed = ImGui::SliderAngle("Turn", &turn, -180, 180, "%.0f°", CLAMPED);
    changed |= ImGui::SliderAngle("Tilt", &tilt, -89, 89, "%.0f°", CLAMPED);
    if (changed)
        way = {std::sin(turn) * std::cos(tilt), -std::sin(tilt), std::cos(turn) * std::cos(tilt)};
}

static void draw_fields(const panel_frame &frame, light_choice &choice)
{
    trp_light &light = choice.light;
    draw_color(choice);
    if (light.kind != TRP_LIGHT_DIRECTIONAL) {
        float at[3] = {light.position.x, light.position.y, light.position.z};
        ImGui::DragFloat3("Position", at, trp_asset_get_info(frame.file().asset)->size_m / 200, -1e6F, 1e6F, "%.2f",
                          CLAMPED);
        hint("Or drag its dot in the scene");
        light.position = {at[0], at[1], at[2]};
    }
    if (light.kind != TRP_LIGHT_POINT)
        draw_direction(light.direction);
    if (light.kind == TRP_LIGHT_SPOT && ImGui::SliderAngle("Cone", &light.outer_angle, 1, 89, "%.0f°", CLAMPED))
        light.inner_angle = light.outer_angle * 0.6F;
}

static void draw_handles(panel_frame &frame)
{
    viewer_model &model = frame.model;
    uint32_t under = TRP_NONE;
    for (uint32_t i = 0; i < model.light_count; i++) {
        const light_choice &choice = model.lights[i];
        if (choice.off || choice.light.kind == TRP_LIGHT_DIRECTIONAL || !choice.point.shown)
            continue;
        const ImVec2 at(choice.point.x, choice.point.y);
        ImGui::GetBackgroundDrawList()->AddCircleFilled(at, HANDLE_RADIUS - 2, ImColor(hue_of(choice)));
        ImGui::GetBackgroundDrawList()->AddCircle(at, HANDLE_RADIUS, i == model.chosen_light ? ACCENT : IM_COL32_BLACK,
                                                  0, 2);
        under = distance_from_pointer(frame, choice.point) < HANDLE_RADIUS ? i : under;
    }
    if (under != TRP_NONE && ImGui::IsMouseClicked(ImGuiMouseButton_Left))
        model.chosen_light = under;
    if (!holds_pointer(frame, under != TRP_NONE))
        return;
    light_choice &held = model.lights[model.chosen_light];
    const ImVec2 moved = ImGui::GetIO().MouseDelta;
    held.light.position = point_moved(point_moved(held.light.position, held.right, moved.x), held.down, moved.y);
}

void draw_lights(panel_frame &frame)
{
    static const char *const kinds[] = {"", "Sun", "Lamp", "Spot"};
    viewer_model &model = frame.model;
    heading("Lights");
    ImGui::PushID("lights");
    for (uint32_t i = 0; i < model.light_count; i++) {
        bool on = !model.lights[i].off;
        ImGui::PushID(static_cast<int>(i));
        model.lights[i].off ^= ImGui::Checkbox("##on", &on);
        ImGui::SameLine();
        if (name_row(i, kinds[model.lights[i].light.kind], "", i == model.chosen_light))
            model.chosen_light = i;
        ImGui::PopID();
    }
    ImGui::BeginDisabled(model.light_count == TRP_MAX_LIGHTS);
    frame.ask_if(ImGui::Button("Add lamp"), ASK_ADD_LIGHT, TRP_LIGHT_POINT);
    ImGui::SameLine();
    frame.ask_if(ImGui::Button("Add spot"), ASK_ADD_LIGHT, TRP_LIGHT_SPOT);
    ImGui::EndDisabled();
    ImGui::SameLine();
    ImGui::BeginDisabled(model.chosen_light == LIGHT_SUN);
    frame.ask_if(ImGui::Button("Remove"), ASK_REMOVE_LIGHT);
    ImGui::EndDisabled();
    draw_fields(frame, model.lights[model.chosen_light]);
    draw_handles(frame);
    ImGui::PopID();
}
