#include "sprite_guides.h"

#include <math.h>

#include "headless/headless.h"

static void upload_atlas(sprite_guides *guides, const trp_texture *page)
{
    if (guides->atlas == 0)
        glGenTextures(1, &guides->atlas);
    glBindTexture(GL_TEXTURE_2D, guides->atlas);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)page->width, (GLsizei)page->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 page->pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glBindTexture(GL_TEXTURE_2D, 0);
}

void sprite_guides_observe(viewer_model *model, const sprite_stage *set, float pixels_per_point)
{
    sprite_guides *guides = &model->guides;
    const sprite_group *group = &set->groups[model->chosen_file];
    trp_sprite_player player = group->first_player;
    const uint8_t *uploaded = guides->atlas_pixels;
    guides->atlas_pixels = NULL;
    guides->clip = NULL;
    if (!model->is_demo && set->settings.grid.columns == 0)
        guides->clip = trp_asset_sprite_clip(group->asset, player.playback.clip);
    if (!guides->clip)
        return;
    trp_sprite_advance(group->asset, &player, 1, set->now);
    guides->key = player.key;
    guides->frame = player.frame;

    const float width = ceilf(model->view.width * pixels_per_point),
                height = ceilf(model->view.height * pixels_per_point);
    const float scale = sprite_stage_scale(set, width, height) / pixels_per_point;
    const trp_vec3 origin = sprite_stage_origin(set, width, height);
    guides->pivot_x = model->view.x + origin.x / pixels_per_point + group->first_position.x * scale;
    guides->pivot_y = model->view.y + origin.y / pixels_per_point + group->first_position.y * scale;
    guides->scale_x = set->settings.flags & TRP_FLIP_X ? -scale : scale;
    guides->scale_y = set->settings.flags & TRP_FLIP_Y ? -scale : scale;

    const trp_texture *page =
        trp_asset_texture(group->asset, trp_asset_sprite_frame(group->asset, player.frame)->texture);
    guides->atlas_pixels = guides->shows_atlas ? page->pixels : NULL;
    if (guides->shows_atlas && page->pixels != uploaded)
        upload_atlas(guides, page);
}
