#include "bake/lod/reference_views.h"

#include <float.h>

#include "bake/clip/key_pose.h"

enum {
    PAGES_PER_POSE = 3,
    POSES = TRP_REFERENCE_VIEWS / PAGES_PER_POSE
};

/* Multiples of it spread evenly over [0, 1), whichever run of them is taken. */
#define GOLDEN_FRACTION 0.6180339887F

static float fraction(float value)
{
    return value - floorf(value);
}

static void fill_reference(const trp_asset *asset, const trp_far_material *materials, const trp_lod_mesh *whole,
                           trp_render *render, trp_reference_view *reference)
{
    trp_render_mesh(asset, whole, &reference->shot, render);
    for (uint32_t pixel = 0; pixel < TRP_RENDER_PIXELS; pixel++) {
        const uint32_t corner = render->first_corner[pixel];
        reference->mesh[pixel] = corner == TRP_NONE ? TRP_NONE : whole->vertices[whole->indices[corner]].mesh;
        if (corner == TRP_NONE)
            continue;
        float shares[3];
        trp_render_shares(whole, render, pixel, shares);
        trp_vec3 normal = {0, 0, 0};
        for (uint32_t i = 0; i < 3; i++)
            normal =
                trp_vec3_add(normal, trp_vec3_scale(whole->vertices[whole->indices[corner + i]].normal, shares[i]));
        const trp_mat34 *skin = &render->skins[whole->indices[corner]];
        const float winding = trp_render_area(whole, render, corner) > 0 ? 1 : -1;
        reference->appearance[pixel] =
            (trp_corner_appearance){trp_surface_color(asset, materials, whole, corner, shares),
                                    trp_vec3_scale(trp_vec3_normalize(trp_mat34_direction(skin, normal)), winding)};
    }
}

/* Views wind from a little below the horizon up to overhead, and crowd together up there: a standing figure is
 * smallest from above, so that is where a level is most easily out. */
static trp_shot aim(const trp_lod_mesh *whole, const trp_mat34 *palette, uint32_t reference)
{
    const float lowness = (float)(reference * 19 % TRP_REFERENCE_VIEWS) / (TRP_REFERENCE_VIEWS - 1);
    const float height = trp_lerp(0.998F, -0.3F, lowness * lowness);
    const float around = (float)(2 * TRP_PI) * fraction((float)reference * GOLDEN_FRACTION);
    const float level = sqrtf(1 - height * height);
    const trp_vec3 to_eye = {level * cosf(around), height, level * sinf(around)};
    const trp_vec3 right = trp_vec3_perpendicular(to_eye), up = trp_vec3_cross(to_eye, right);
    trp_shot shot = {
        palette, {{{right.x, right.y, right.z, 0}, {up.x, up.y, up.z, 0}, {to_eye.x, to_eye.y, to_eye.z, 0}}}, 0};

    trp_vec3 low = {FLT_MAX, FLT_MAX, FLT_MAX}, high = trp_vec3_scale(low, -1);
    for (uint32_t v = 0; v < whole->vertex_count; v += 1 + whole->vertex_count / 512) {
        const trp_vec3 seen = trp_mat34_point(&shot.to_pixels, trp_lod_mesh_position(palette, &whole->vertices[v]));
        low = trp_vec3_min(low, seen);
        high = trp_vec3_max(high, seen);
    }
    /* The margin leaves room for a level that bulges, and for the vertices that were skipped. */
    shot.pixel_m = fmaxf(1.2F * trp_vec3_distance(low, high) / TRP_RENDER_SIDE, 1e-12F);
    const trp_vec3 middle = {0.5F * TRP_RENDER_SIDE, 0.5F * TRP_RENDER_SIDE, 0};
    const trp_transform framing = {trp_vec3_sub(middle, trp_vec3_scale(trp_vec3_add(low, high), 0.5F / shot.pixel_m)),
                                   TRP_QUAT_IDENTITY, trp_vec3_scale((trp_vec3){1, 1, 1}, 1 / shot.pixel_m)};
    const trp_mat34 frame = trp_mat34_from_transform(&framing);
    shot.to_pixels = trp_mat34_mul(&frame, &shot.to_pixels);
    return shot;
}

trp_status trp_render_reference_views(const trp_reader *reader, const trp_asset *asset,
                                      const trp_far_material *materials, const trp_lod_mesh *whole,
                                      trp_reference_view **references)
{
    trp_render *render;
    TRP_TRY(trp_make_render(reader, whole, &render));
    trp_reference_view *pages = TRP_NEW(reader->scratch, trp_reference_view, TRP_REFERENCE_VIEWS);
    if (!pages)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0; i < POSES; i++) {
        const trp_clip *clip = asset->info.clip_count != 0 ? &asset->clips[i * asset->info.clip_count / POSES] : NULL;
        const uint32_t key =
            clip ? (uint32_t)(fraction((float)i * GOLDEN_FRACTION) * (float)(clip->info.key_count - 1)) : 0;
        trp_key_pose pose;
        TRP_TRY(trp_pose_key(asset, clip, key, reader->scratch, &pose, reader->err));
        for (uint32_t reference = i * PAGES_PER_POSE; reference < (i + 1) * PAGES_PER_POSE; reference++) {
            pages[reference].shot = aim(whole, pose.palette, reference);
            fill_reference(asset, materials, whole, render, &pages[reference]);
        }
    }
    *references = pages;
    return TRP_OK;
}
