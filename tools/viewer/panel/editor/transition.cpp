// The fields of the chosen transition.
#include <algorithm>

#include "pages.h"

static bool draw_condition(transition_condition &test, const name_list &parameters)
{
    ImGui::SetNextItemWidth(-282);
    const uint32_t clicked = name_box("##parameter", test.parameter, parameters);
    test.parameter = clicked != TRP_NONE ? parameters[clicked].c_str() : test.parameter;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(150);
    uint32_t kind = test.test;
    bool changed = choice_box("##test", kind, "is set\0is clear\0is above\0is below\0equals\0differs from\0");
    test.test = static_cast<condition_test>(kind);
    if (test.test >= TEST_ABOVE) {
        ImGui::SameLine();
        ImGui::SetNextItemWidth(78);
        changed |= ImGui::DragFloat("##limit", &test.value, 0.01F, -NO_LIMIT, NO_LIMIT, "%.2f", CLAMPED);
    }
    return changed || clicked != TRP_NONE;
}

static void draw_conditions(panel_frame &frame, json_t *transition)
{
    const name_list parameters = names_in(frame.root(), "parameters");
    transition_condition tests[TRP_MAX_CONDITIONS];
    uint32_t count = read_conditions(transition, tests, TRP_MAX_CONDITIONS);
    bool changed = false;
    for (uint32_t i = 0; i < count; i++) {
        ImGui::PushID(static_cast<int>(i));
        changed |= draw_condition(tests[i], parameters);
        ImGui::SameLine();
        if (ImGui::Button("×")) {
            std::copy(tests + i + 1, tests + count--, tests + i);
            changed = true;
        }
        ImGui::PopID();
    }
    if (frame.edits_if(changed))
        write_conditions(transition, tests, count);
    ImGui::BeginDisabled(count == TRP_MAX_CONDITIONS);
    if (frame.edits_if(ImGui::Button("Add condition")))
        add_condition(frame.root(), transition);
    ImGui::EndDisabled();
}

void draw_transition(panel_frame &frame, json_t *layer)
{
    uint32_t &chosen = frame.model.editing.chosen.transition;
    const fields transition{frame, item_at(layer, "transitions", chosen)};
    const char *from = text_of(transition.object, "from");
    heading("Transition");
    ImGui::SameLine();
    ImGui::TextDisabled("from %s to %s", from[0] != '\0' ? from : "any state", text_of(transition.object, "to"));
    ImGui::PushID("transition");
    draw_conditions(frame, transition.object);
    transition.number("Exit time", "exit_time", 0, 0, NO_LIMIT);
    hint("The share of its clip that the state plays first. 0 leaves at any time.");
    transition.number("Fade", "fade", 0.1F, 0, NO_LIMIT, "%.2f s");
    transition.flag("In step", "keep_phase");
    ImGui::SameLine();
    transition.flag("Inertial", "inertial");
    ImGui::SameLine();
    transition.flag("Uninterruptible", "uninterruptible");
    ImGui::SameLine();
    transition.flag("Restart", "restart");
    hint("From any state, it may also leave the state that it leads to");
    ImGui::BeginDisabled(chosen == 0);
    if (frame.edits_if(ImGui::Button("Try it first"))) {
        move_item(layer, "transitions", chosen, 0);
        chosen = 0;
    }
    ImGui::EndDisabled();
    hint("Of the transitions that are ready, the first is taken");
    ImGui::SameLine();
    if (frame.edits_if(ImGui::Button("Delete transition"))) {
        remove_item(layer, "transitions", chosen);
        chosen = TRP_NONE;
    }
    ImGui::PopID();
}
