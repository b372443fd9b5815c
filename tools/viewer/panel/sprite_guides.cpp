// What lies over a sprite: its outline, pivot, slices and frame number, and its atlas.
#include <algorithm>

#include "parts.h"

constexpr ImU32 FAINT = IM_COL32(255, 255, 255, 70);

static void draw_slices(ImDrawList *list, const trp_asset *asset, const sprite_guides &guides)
{
    const trp_sprite_frame &shown = *trp_asset_sprite_frame(asset, guides.frame);
    const auto place = [&](int64_t x, int64_t y) {
        return ImVec2(guides.pivot_x + (static_cast<float>(x) - shown.pivot_x) * guides.scale_x,
                      guides.pivot_y + (static_cast<float>(y) - shown.pivot_y) * guides.scale_y);
    };
    const auto outline = [&](int64_t x, int64_t y, int64_t width, int64_t height, ImU32 color) {
        const ImVec2 a = place(x, y), b = place(x + width, y + height),
                     top_left(std::min(a.x, b.x), std::min(a.y, b.y));
        list->AddRect(top_left, ImVec2(std::max(a.x, b.x), std::max(a.y, b.y)), color);
        return top_left;
    };
    outline(0, 0, shown.full_width, shown.full_height, FAINT);
    for (uint32_t i = 0; i < trp_asset_get_info(asset)->sprite_slice_count; i++) {
        const trp_sprite_slice &slice = *trp_asset_sprite_slice(asset, i);
        if (slice.width == 0 || slice.first_frame > guides.frame ||
            trp_asset_find_sprite_slice(asset, slice.name, guides.frame) != i)
            continue;
        const ImVec2 corner = outline(slice.x, slice.y, slice.width, slice.height, AMBER);
        list->AddText(ImVec2(corner.x + 4, corner.y + 2), AMBER, slice.name);
        if (slice.center_width != 0)
            outline(int64_t{slice.x} + slice.center_x, int64_t{slice.y} + slice.center_y, slice.center_width,
                    slice.center_height, FAINT);
    }
    const ImVec2 pivot(guides.pivot_x, guides.pivot_y);
    list->AddLine(ImVec2(pivot.x - 9, pivot.y), ImVec2(pivot.x + 9, pivot.y), ACCENT, 2);
    list->AddLine(ImVec2(pivot.x, pivot.y - 9), ImVec2(pivot.x, pivot.y + 9), ACCENT, 2);
}

// In the view's top right corner, with the frame that shows picked out.
static void draw_atlas(ImDrawList *list, const trp_asset *asset, const sprite_guides &guides, area view)
{
    const uint32_t page = trp_asset_sprite_frame(asset, guides.frame)->texture;
    const trp_texture &image = *trp_asset_texture(asset, page);
    const float width = static_cast<float>(image.width), height = static_cast<float>(image.height);
    const float zoom = 0.42F * std::min(view.width / width, view.height / height);
    const ImVec2 size(width * zoom, height * zoom), corner(view.x + view.width - size.x - 10, view.y + 10);
    const auto place = [&](float u, float v) { return ImVec2(corner.x + u * size.x, corner.y + v * size.y); };
    const auto outline = [&](const trp_sprite_frame &frame, ImU32 color, float thickness) {
        list->AddRect(place(frame.uv_offset[0], frame.uv_offset[1]),
                      place(frame.uv_offset[0] + frame.uv_scale[0], frame.uv_offset[1] + frame.uv_scale[1]), color, 0,
                      0, thickness);
    };
    list->AddRectFilled(corner, place(1, 1), IM_COL32(20, 22, 27, 235));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is how Dear ImGui takes a texture
    list->AddImage(reinterpret_cast<ImTextureID>(uintptr_t{guides.atlas}), corner, place(1, 1));
    for (uint32_t key = 0; key < std::min<uint32_t>(guides.clip->key_count, MOST_MARKS); key++) {
        const trp_sprite_frame &frame = *trp_asset_sprite_frame(asset, guides.clip->keys[key].frame);
        if (frame.texture == page)
            outline(frame, FAINT, 1);
    }
    outline(*trp_asset_sprite_frame(asset, guides.frame), ACCENT, 2);
}

void draw_sprite_guides(ImDrawList *list, const panel_frame &frame)
{
    const sprite_guides &guides = frame.model.guides;
    const area view = frame.model.view;
    if (!guides.clip)
        return;
    if (!guides.hidden) {
        draw_slices(list, frame.file().asset, guides);
        std::string text =
            "Frame " + std::to_string(guides.key) + " of the clip, " + std::to_string(guides.frame) + " of the sheet";
        for (uint32_t i = 0; i < guides.clip->event_count; i++) {
            if (guides.clip->events[i].key == guides.key)
                text += std::string(": ") + guides.clip->events[i].name;
        }
        draw_label(list, ImVec2(view.x + 10, view.y + view.height - 36), text.c_str());
    }
    if (guides.atlas_pixels)
        draw_atlas(list, frame.file().asset, guides, view);
}
