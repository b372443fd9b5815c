// The project's layers: each one's state machine, and the parameters that drive them all.
#include "pages.h"

static void draw_layer(panel_frame &frame, json_t *object)
{
    const fields layer{frame, object};
    heading("Layer");
    rename_field(frame, "Name", frame.root(), "layers", frame.model.editing.chosen.layer);
    layer.name("Mask", "mask", names_in(frame.root(), "masks"), "the whole body");
    layer.name("Blend", "blend", {"additive", "mesh-space"}, "override");
    layer.number("Weight", "weight", 1, 0, 1);
}

// The clips, then the spaces.
static name_list things_to_play(const panel_frame &frame)
{
    name_list names = clip_names(frame);
    for (const std::string &space : names_in(frame.root(), "spaces"))
        names.push_back(space + " (blend space)");
    return names;
}

static void set_what_plays(const panel_frame &frame, json_t *state, uint32_t thing)
{
    const trp_asset *asset = frame.file().asset;
    const uint32_t clip_count = trp_asset_get_info(asset)->clip_count;
    const json_t *space = thing >= clip_count ? item_at(frame.root(), "spaces", thing - clip_count) : nullptr;
    set_state_source(state, thing < clip_count ? trp_asset_clip(asset, thing)->name : "", text_of(space, "name"));
}

static void draw_state(panel_frame &frame, json_t *layer)
{
    uint32_t &chosen = frame.model.editing.chosen.state;
    const fields state{frame, item_at(layer, "states", chosen)};
    const name_list parameters = names_in(frame.root(), "parameters");
    const bool has_space = json_object_get(state.object, "space") != nullptr;
    heading("State");
    rename_field(frame, "Name", layer, "states", chosen);
    const uint32_t thing =
        name_box("Plays", text_of(state.object, has_space ? "space" : "clip"), things_to_play(frame), "nothing");
    if (frame.edits_if(thing != TRP_NONE))
        set_what_plays(frame, state.object, thing);
    if (has_space) {
        state.name("X from", "x", parameters, "0");
        state.name("Y from", "y", parameters, "0");
    }
    state.name("At the end", "mode", {"loop", "clamp", "ping-pong"}, "as the clip says");
    state.number("Speed", "speed", 1, -NO_LIMIT, NO_LIMIT, "%.2fx");
    state.name("Speed times", "speed_parameter", parameters, "1");
    ImGui::BeginDisabled(chosen == 0);
    if (frame.edits_if(ImGui::Button("Start here"))) {
        move_item(layer, "states", chosen, 0);
        chosen = 0;
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (delete_button(frame, "Delete state", layer, "states", chosen))
        chosen = TRP_NONE;
}

static void draw_parameter(panel_frame &frame, uint32_t index)
{
    const fields parameter{frame, item_at(frame.root(), "parameters", index)};
    float value = frame.model.graph.parameters[index];
    ImGui::PushID(static_cast<int>(index));
    ImGui::SetNextItemWidth(-282);
    rename_field(frame, "##name", frame.root(), "parameters", index);
    ImGui::SameLine();
    ImGui::BeginDisabled(!frame.file().runs_graph);
    if (json_is_true(json_object_get(parameter.object, "trigger"))) {
        frame.ask_if(ImGui::Button(value != 0 ? "Waiting###pull" : "Pull###pull", ImVec2(150, 0)), ASK_SET_PARAMETER,
                     index, value != 0 ? 0 : 1);
    } else {
        bool set = value != 0;
        const bool toggled = ImGui::Checkbox("##set", &set);
        frame.ask_if(toggled, ASK_SET_PARAMETER, index, set ? 1 : 0);
        ImGui::SameLine(0, 4);
        ImGui::SetNextItemWidth(146 - ImGui::GetFrameHeight());
        const bool dragged = ImGui::DragFloat("##value", &value, 0.01F, -NO_LIMIT, NO_LIMIT, "%.2f", CLAMPED);
        frame.ask_if(dragged, ASK_SET_PARAMETER, index, value);
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    parameter.flag("Trigger", "trigger");
    hint("A trigger stays set until a transition that tests it is taken");
    ImGui::SameLine();
    delete_button(frame, "×", frame.root(), "parameters", index);
    ImGui::PopID();
}

static void draw_buttons(panel_frame &frame)
{
    editor_choice &chosen = frame.model.editing.chosen;
    name_list things = things_to_play(frame);
    things.emplace_back("nothing");
    const uint32_t thing = name_menu("Add state", things);
    if (frame.edits_if(thing != TRP_NONE)) {
        json_t *layer = item_at(frame.root(), "layers", chosen.layer);
        layer = layer ? layer : append_named(frame.root(), "layers", "body");
        const std::string &name = things[thing];
        chosen.state = count_items(layer, "states");
        chosen.transition = TRP_NONE;
        set_what_plays(frame, append_named(layer, "states", name.substr(0, name.rfind(" (blend space)")).c_str()),
                       thing);
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(count_items(frame.root(), "parameters") >= TRP_MAX_PARAMETERS);
    if (frame.edits_if(ImGui::Button("Add parameter")))
        append_named(frame.root(), "parameters", "parameter");
    ImGui::EndDisabled();
    ImGui::SameLine();
    ImGui::BeginDisabled(!frame.model.graph.has_machines);
    frame.ask_if(ImGui::Button(frame.file().runs_graph ? "Start again###run" : "Run the graph###run"), ASK_RUN_GRAPH);
    ImGui::EndDisabled();
}

void draw_states_page(panel_frame &frame)
{
    editor_model &editing = frame.model.editing;
    editor_choice &chosen = editing.chosen;
    const uint32_t last_layer = chosen.layer;
    if (item_chooser(frame, "layers", chosen.layer, count_items(frame.root(), "layers") < TRP_MAX_LAYERS))
        append_named(append_named(frame.root(), "layers", "layer"), "states", "nothing");
    if (chosen.layer != last_layer)
        chosen.state = chosen.transition = TRP_NONE;
    draw_buttons(frame);
    json_t *layer = item_at(frame.root(), "layers", chosen.layer);
    draw_state_graph(frame, layer);
    for (uint32_t i = 0; i < count_items(frame.root(), "parameters") && i < TRP_MAX_PARAMETERS; i++)
        draw_parameter(frame, i);
    if (item_at(layer, "transitions", chosen.transition))
        draw_transition(frame, layer);
    else if (item_at(layer, "states", chosen.state))
        draw_state(frame, layer);
    else if (layer)
        draw_layer(frame, layer);

    editing.previews_page |= editing.touched;
    if (editing.previews_page && frame.model.graph.has_machines && !frame.file().runs_graph &&
        frame.asked.kind == ASK_NOTHING && frame.model.error.status == TRP_OK)
        frame.ask_if(true, ASK_RUN_GRAPH);
}
