// The controls for sprites and flipbooks.
#include "parts.h"

static bool draw_playing(sprite_settings &settings)
{
    uint32_t mode = settings.has_mode ? settings.grid.mode + 1 : 0;
    bool changed = choice_box("At the end", mode, "As the clip says\0Loop\0Hold\0Ping-pong\0");
    if (changed) {
        settings.has_mode = mode != 0;
        settings.grid.mode = mode != 0 ? mode - 1 : 0;
    }
    changed |= flag_box("Reverse", settings.grid.flags, TRP_FLIPBOOK_REVERSE);
    ImGui::SameLine();
    changed |= flag_box("Flip X", settings.flags, TRP_FLIP_X);
    ImGui::SameLine();
    changed |= flag_box("Flip Y", settings.flags, TRP_FLIP_Y);
    changed |= flag_box("Glow", settings.flags, TRP_SPRITE_ADDITIVE);
    hint("Adds its light to the background");
    ImGui::SameLine();
    return changed;
}

static bool draw_flipbook(trp_flipbook_desc &grid)
{
    heading("Flipbook");
    bool on = grid.columns != 0;
    bool changed = ImGui::Checkbox("Cut the image into a grid", &on);
    if (changed)
        grid.columns = on ? 1 : 0;
    if (!on || changed)
        return changed;

    const uint32_t cells = grid.columns * grid.rows;
    changed |= count_drag("Columns", grid.columns, 1, 128);
    changed |= count_drag("Rows", grid.rows, 1, 128);
    changed |= count_drag("First cell", grid.first_cell, 0, cells - 1);
    changed |= count_drag("Frames", grid.frame_count, 0, cells, grid.frame_count != 0 ? "%u" : "all (%u)");
    changed |= ImGui::SliderFloat("Rate", &grid.frames_per_second, 1, 60,
                                  grid.frames_per_second != 0 ? "%.0f a second" : "10 a second", CLAMPED);
    changed |= count_drag("Margin", grid.margin, 0, 256, "%u px");
    changed |= count_drag("Spacing", grid.spacing, 0, 256, "%u px");
    changed |= flag_box("Start at the right", grid.flags, TRP_FLIPBOOK_FROM_RIGHT);
    changed |= flag_box("Start at the bottom", grid.flags, TRP_FLIPBOOK_FROM_BOTTOM);
    changed |= flag_box("Count along columns", grid.flags, TRP_FLIPBOOK_BY_COLUMNS);
    changed |= flag_box("Fade each cell into the next", grid.flags, TRP_FLIPBOOK_BLEND);
    return changed;
}

void draw_sprite_controls(panel_frame &frame)
{
    sprite_settings &settings = frame.model.sprites;
    ImGui::PushItemWidth(-84);
    if (!frame.model.is_demo) {
        heading("Clips");
        clip_list(frame, "(each sprite takes the next)", ImGui::GetIO().DisplaySize.y * 0.25F);
    }
    count_slider(frame);
    if (!frame.model.is_demo)
        frame.ask_if(draw_playing(settings), ASK_REPLAY);
    ImGui::Checkbox("Smooth", &settings.smooth);
    ImGui::SameLine();
    frame.ask_if(ImGui::Button("Frame all"), ASK_FRAME_ALL);
    if (!frame.model.is_demo) {
        bool shows_guides = !frame.model.guides.hidden;
        ImGui::Checkbox("Slices and pivot", &shows_guides);
        frame.model.guides.hidden = !shows_guides;
        ImGui::SameLine();
        ImGui::Checkbox("Atlas", &frame.model.guides.shows_atlas);
        frame.ask_if(draw_flipbook(settings.grid), ASK_REPLAY);
    }
    ImGui::PopItemWidth();
}
