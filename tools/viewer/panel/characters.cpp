// The controls for a model: its layers, its crowd, and how it looks.
#include <algorithm>
#include <cstdio>

#include "parts.h"

static void draw_layer_buttons(panel_frame &frame)
{
    const ImVec2 size(ImGui::GetFrameHeight(), 0);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(3, ImGui::GetStyle().ItemSpacing.y));
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(ImColor(ACCENT), "Layer ");
    for (uint32_t i = 0; i < frame.file().layer_count; i++) {
        char label[12];
        std::snprintf(label, sizeof label, "%u", i + 1);
        ImGui::SameLine();
        ImGui::PushStyleColor(ImGuiCol_Button,
                              ImGui::GetColorU32(i == frame.model.chosen_layer ? ImGuiCol_Header : ImGuiCol_Button));
        if (ImGui::Button(label, size))
            frame.model.chosen_layer = i;
        ImGui::PopStyleColor();
    }
    if (frame.file().layer_count < TRP_MAX_LAYERS) {
        ImGui::SameLine();
        frame.ask_if(ImGui::Button("+", size), ASK_ADD_LAYER);
        hint("Add a layer over these");
    }
    if (frame.file().layer_count > 1) {
        ImGui::SameLine();
        frame.ask_if(ImGui::Button("-", size), ASK_REMOVE_LAYER);
        hint("Remove this layer");
    }
    ImGui::PopStyleVar();
}

// Says whether the rows below it are unfolded.
static bool draw_joint_row(panel_frame &frame, uint32_t index)
{
    const joint_row &row = frame.file().rows[index];
    ImGui::PushID(static_cast<int>(row.joint));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + static_cast<float>(row.depth) * 10);
    ImGui::BeginGroup();
    const ImGuiTreeNodeFlags flags = ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_DefaultOpen |
                                     ImGuiTreeNodeFlags_FramePadding | (row.rows_below ? 0 : ImGuiTreeNodeFlags_Leaf);
    const bool unfolded = ImGui::TreeNodeEx("##fold", flags);
    ImGui::SameLine(0, 0);
    bool masked = frame.layer().masked[row.joint];
    bool clicked = ImGui::Checkbox("##masked", &masked);
    ImGui::SameLine(0, 6);
    const trp_joint *joint = trp_asset_joint(frame.file().asset, row.joint);
    ImGui::TextUnformatted(joint->name);
    clicked = clicked || ImGui::IsItemClicked();
    if (joint->part) {
        ImGui::SameLine(0, 8);
        ImGui::TextDisabled("%s", joint->part);
    }
    ImGui::EndGroup();
    frame.ask_if(clicked, ImGui::GetIO().KeyCtrl ? ASK_MASK_JOINT : ASK_MASK_BRANCH, index);
    if (ImGui::IsItemHovered())
        frame.hovered_joint = row.joint;
    ImGui::PopID();
    return unfolded;
}

static void draw_mask(panel_frame &frame)
{
    const file_settings &file = frame.file();
    heading("Mask");
    hint("Tick a joint to play this layer on it and all below it.\nCtrl-click for that joint alone.");
    ImGui::SameLine();
    if (frame.layer().masked_count == 0) {
        ImGui::TextDisabled("whole body");
    } else {
        ImGui::TextDisabled("%u of %s", frame.layer().masked_count, counted(file.row_count, "joint").c_str());
        ImGui::SameLine();
        frame.ask_if(ImGui::SmallButton("Clear"), ASK_CLEAR_MASK);
    }
    ImGui::BeginChild("joints", ImVec2(0, std::max(ImGui::GetContentRegionAvail().y, 140.0F)), false,
                      ImGuiWindowFlags_HorizontalScrollbar);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, 0));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 3));
    ImGui::PushStyleColor(ImGuiCol_CheckMark, AMBER);
    for (uint32_t i = 0; i < file.row_count;)
        i += draw_joint_row(frame, i) ? 1 : 1 + file.rows[i].rows_below;
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(2);
    ImGui::EndChild();
}

static void draw_play_tab(panel_frame &frame)
{
    viewer_model &model = frame.model;
    if (model.count > 1) {
        model.applies_to_all &= !ImGui::RadioButton("Chosen instance", !model.applies_to_all);
        hint("Click one in the scene. It takes its own clips, speeds and fades.");
        ImGui::SameLine();
        model.applies_to_all |= ImGui::RadioButton("All", model.applies_to_all);
    }
    if (model.graph.has_machines) {
        bool runs = frame.file().runs_graph;
        const bool changed = ImGui::Checkbox("Run the project's graph", &runs);
        frame.ask_if(changed, runs ? ASK_RUN_GRAPH : ASK_REPLAY);
    }
    draw_layer_buttons(frame);
    clip_list(frame, frame.model.chosen_layer == 0 ? "(rest pose)" : "(nothing)", ImGui::GetIO().DisplaySize.y * 0.3F);
    layer_choice &layer = frame.layer();
    ImGui::SliderFloat("Fade", &frame.model.fade_s, 0, 2, frame.model.fade_s > 0 ? "%.2f s" : "cut", CLAMPED);
    hint("How long the next clip takes to replace this one");
    frame.ask_if(ImGui::SliderFloat("Speed", &layer.speed, -2, 2, "%.2fx", CLAMPED), ASK_TUNE_LAYER);
    frame.ask_if(ImGui::SliderFloat("Weight", &layer.weight, 0, 1, "%.2f", CLAMPED), ASK_TUNE_LAYER);
    frame.ask_if(choice_box("At the end", layer.mode, "Loop\0Hold\0Ping-pong\0"), ASK_REPLAY);
    frame.ask_if(choice_box("Blend", layer.blend, "Override\0Additive\0Mesh space\0"), ASK_BLEND_LAYER);
    draw_mask(frame);
}

static void draw_crowd_tab(panel_frame &frame)
{
    viewer_model &model = frame.model;
    count_slider(frame);
    if (model.is_demo)
        frame.ask_if(ImGui::Checkbox("Each chooses its own clips", &model.demo_directs),
                     model.demo_directs ? ASK_RESTART : ASK_REPLAY);
    frame.ask_if(ImGui::Button("Frame all"), ASK_FRAME_ALL);
    hint("F");

    instance_choice &one = model.instance;
    const float step_m = trp_asset_get_info(frame.file().asset)->size_m / 200;
    heading("Chosen instance");
    count_drag("Number", one.character, 0, model.count - 1);
    hint("Or click one in the scene");
    frame.ask_if(ImGui::DragFloat3("Position", one.position, step_m, -1e6F, 1e6F, "%.2f", CLAMPED), ASK_MOVE_INSTANCE);
    frame.ask_if(ImGui::SliderFloat("Turn", &one.turn_degrees, -180, 180, "%.0f°", CLAMPED), ASK_MOVE_INSTANCE);
    frame.ask_if(ImGui::SliderFloat("Scale", &one.scale, 0.1F, 10, "%.2fx", CLAMPED | ImGuiSliderFlags_Logarithmic),
                 ASK_MOVE_INSTANCE);
    frame.ask_if(ImGui::Checkbox("Active", &one.active), ASK_MOVE_INSTANCE);
    hint("An inactive instance is not drawn, and its clock waits");
    frame.ask_if(ImGui::Button("Frame this one"), ASK_FRAME_INSTANCE);
    hint("Shift+F");
}

static void draw_meshes(panel_frame &frame)
{
    const file_settings &file = frame.file();
    heading("Meshes");
    for (uint32_t i = 0; trp_asset_mesh(file.asset, i); i++) {
        const trp_mesh *mesh = trp_asset_mesh(file.asset, i);
        bool shown = !file.mesh_hidden[i];
        ImGui::PushID(static_cast<int>(i));
        bool clicked = ImGui::Checkbox("##shown", &shown);
        ImGui::SameLine();
        clicked |= name_row(i, mesh->name, counted(mesh->index_count / 3, "tri").c_str(), false);
        ImGui::PopID();
        file.mesh_hidden[i] ^= clicked;
        frame.ask_if(clicked, ASK_SHOW_MESHES);
    }
}

static void draw_morphs(panel_frame &frame)
{
    const file_settings &file = frame.file();
    for (uint32_t i = 0; file.pose && trp_asset_morph(file.asset, i); i++) {
        morph_choice &choice = file.morphs[i];
        choice.weight = choice.is_set ? choice.weight : trp_pose_morphs(file.pose)[i];
        ImGui::PushID(static_cast<int>(i));
        frame.ask_if(ImGui::Checkbox("##set", &choice.is_set), ASK_SET_MORPHS);
        hint("Holds this weight, whatever the clips say");
        ImGui::SameLine();
        ImGui::SetNextItemWidth(100);
        const bool moved = ImGui::SliderFloat("##weight", &choice.weight, 0, 1, "%.2f", CLAMPED);
        choice.is_set |= moved;
        frame.ask_if(moved, ASK_SET_MORPHS);
        ImGui::SameLine();
        ImGui::TextUnformatted(trp_asset_morph(file.asset, i)->name);
        ImGui::PopID();
    }
}

static void draw_look_tab(panel_frame &frame)
{
    viewer_model &model = frame.model;
    ImGui::Checkbox("Skeleton", &model.skeleton);
    hint("S");
    ImGui::Checkbox("Floor grid", &model.grid);
    ImGui::SameLine();
    ImGui::TextDisabled("%g m", static_cast<double>(model.grid_spacing_m));
    ImGui::Checkbox("Colour by level of detail", &model.level_colors);
    ImGui::Checkbox("Always full detail", &model.full_detail);
    ImGui::Checkbox("Smooth edges", &model.smooth_edges);
    ImGui::SameLine();
    ImGui::Checkbox("Shadows", &model.shadows);
    draw_lights(frame);
    draw_meshes(frame);
}

static void draw_file_tab(panel_frame &frame)
{
    const trp_asset *asset = frame.file().asset;
    const trp_asset_info *info = trp_asset_get_info(asset);
    if (!frame.model.is_demo) {
        ImGui::Checkbox("Dropped files add their clips", &frame.model.drops_add_clips);
        hint("Otherwise they replace what is shown");
    }
    heading("Contents");
    ImGui::Text("%s, %s, %s", counted(info->clip_count, "clip").c_str(), counted(info->morph_count, "morph").c_str(),
                counted(info->skeleton_count, "skeleton").c_str());
    ImGui::Text("%s, %s, %s", counted(info->mesh_count, "mesh", "meshes").c_str(),
                counted(info->material_count, "material").c_str(), counted(info->texture_count, "texture").c_str());
    ImGui::Text("One unit is %g m; axes %s", static_cast<double>(info->source_unit_m), info->source_axes);
    if (const trp_clip_info *clip = trp_asset_clip(asset, frame.layer().clip)) {
        heading("This clip");
        ImGui::Text("%s in %.1f KB", counted(clip->key_count, "key").c_str(),
                    static_cast<double>(clip->memory_bytes) / 1000);
        ImGui::Text("Within %.3f mm of the source", static_cast<double>(clip->error_m) * 1000);
    }
    heading("Renderer");
    ImGui::TextWrapped("%s", frame.model.renderer);
}

static void draw_tab(const char *name, void (*draw)(panel_frame &), panel_frame &frame)
{
    if (!ImGui::BeginTabItem(name))
        return;
    ImGui::PushItemWidth(-84);
    draw(frame);
    ImGui::PopItemWidth();
    ImGui::EndTabItem();
}

void draw_character_tabs(panel_frame &frame)
{
    if (!ImGui::BeginTabBar("tabs"))
        return;
    draw_tab(" Play ", draw_play_tab, frame);
    draw_tab("Crowd", draw_crowd_tab, frame);
    draw_tab(" Look ", draw_look_tab, frame);
    draw_tab(" File ", draw_file_tab, frame);
    if (trp_asset_morph(frame.file().asset, 0))
        draw_tab("Morph", draw_morphs, frame);
    ImGui::EndTabBar();
}
