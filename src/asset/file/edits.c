/* The sections for what trp_asset_edit adds and the bake finds: the body, and what clips have beside their keys. */
#include "asset/clip/footfalls.h"
#include "asset/clip/marks.h"
#include "asset/edit/edit.h"
#include "asset/file/sections.h"

static void archive_spring(trp_archive *archive, trp_spring *spring)
{
    trp_archive_string(archive, &spring->joint);
    TRP_ARCHIVE_VALUE(archive, spring->groups);
    TRP_ARCHIVE_VALUE(archive, spring->stiffness);
    TRP_ARCHIVE_VALUE(archive, spring->drag);
    TRP_ARCHIVE_VALUE(archive, spring->gravity);
    TRP_ARCHIVE_VALUE(archive, spring->radius);
    TRP_ARCHIVE_VALUE(archive, spring->depth);
    TRP_ARCHIVE_VALUE(archive, spring->max_angle);
    trp_archive_require(archive, trp_spring_is_sound(spring), "a spring is out of range");
}

static void archive_collider(trp_archive *archive, trp_collider *collider)
{
    trp_archive_string(archive, &collider->joint);
    TRP_ARCHIVE_VALUE(archive, collider->groups);
    TRP_ARCHIVE_VALUE(archive, collider->from);
    TRP_ARCHIVE_VALUE(archive, collider->to);
    TRP_ARCHIVE_VALUE(archive, collider->radius);
    trp_archive_require(archive, trp_collider_is_sound(collider), "a collider is out of range");
}

/* Names are looked up where they are used, and one that finds no joint is passed over there. */
void trp_archive_body(trp_archive *archive, trp_asset *asset)
{
    trp_body *body = &asset->body;
    TRP_ARCHIVE_TABLE(archive, body->springs, body->spring_count);
    for (uint32_t i = 0; i < body->spring_count; i++)
        archive_spring(archive, (trp_spring *)&body->springs[i]);
    TRP_ARCHIVE_TABLE(archive, body->colliders, body->collider_count);
    for (uint32_t i = 0; i < body->collider_count; i++)
        archive_collider(archive, (trp_collider *)&body->colliders[i]);
    TRP_ARCHIVE_TABLE(archive, body->legs, body->leg_count);
    trp_archive_require(archive, body->leg_count <= TRP_MAX_LEGS, "it has too many legs");
    for (uint32_t i = 0; i < body->leg_count; i++) {
        trp_leg *leg = (trp_leg *)&body->legs[i];
        trp_archive_string(archive, &leg->hip);
        trp_archive_string(archive, &leg->knee);
        trp_archive_string(archive, &leg->ankle);
        trp_archive_string(archive, &leg->toe);
    }
}

bool trp_has_body(const trp_asset *asset)
{
    return (asset->body.spring_count | asset->body.collider_count | asset->body.leg_count) != 0;
}

static void archive_curves(trp_archive *archive, const trp_clip_curve **curves, uint32_t *count)
{
    trp_archive_table(archive, curves, count, sizeof **curves);
    for (uint32_t i = 0; i < *count && trp_archive_ok(archive); i++) {
        trp_clip_curve *curve = (trp_clip_curve *)&(*curves)[i];
        trp_archive_string(archive, &curve->name);
        TRP_ARCHIVE_VALUE(archive, curve->key_count);
        TRP_ARCHIVE_ARRAY(archive, curve->keys, curve->key_count);
        trp_archive_require(archive, trp_curve_is_sound(curve), "a curve's keys are wrong");
    }
}

static void archive_windows(trp_archive *archive, trp_clip *clip)
{
    TRP_ARCHIVE_TABLE(archive, clip->info.windows, clip->info.window_count);
    trp_archive_require(archive, clip->info.window_count <= TRP_MAX_WINDOWS, "a clip has too many windows");
    for (uint32_t i = 0; i < clip->info.window_count; i++) {
        trp_window *window = (trp_window *)&clip->info.windows[i];
        trp_archive_string(archive, &window->name);
        TRP_ARCHIVE_VALUE(archive, window->start_s);
        TRP_ARCHIVE_VALUE(archive, window->end_s);
        TRP_ARCHIVE_VALUE(archive, window->value);
        trp_archive_require(archive, trp_window_fits(window, clip), "a window is outside its clip");
    }
    if (trp_archive_loading(archive) && trp_archive_ok(archive) && !trp_list_marks(clip, archive->arena))
        archive->status = TRP_FAIL_MEMORY(archive->err);
}

/* Marked footfalls are with the clip itself. */
static void archive_found_footfalls(trp_archive *archive, trp_clip *clip)
{
    const trp_footfall *found = clip->info.footfalls;
    uint32_t count = clip->footfalls_were_found ? clip->info.footfall_count : 0;
    TRP_ARCHIVE_VALUE(archive, count);
    if (count == 0)
        return;
    TRP_ARCHIVE_ARRAY(archive, found, count);
    for (uint32_t i = 0; i < count && trp_archive_ok(archive); i++)
        trp_archive_require(archive,
                            found[i].time_s >= (i == 0 ? 0 : found[i - 1].time_s) &&
                                found[i].time_s <= clip->info.duration_s && found[i].leg < TRP_MAX_LEGS,
                            "a clip's footfalls are wrong");
    if (trp_archive_loading(archive) && trp_archive_ok(archive) &&
        !trp_take_found_footfalls(clip, found, count, archive->arena))
        archive->status = TRP_FAIL_MEMORY(archive->err);
}

void trp_archive_marks(trp_archive *archive, trp_asset *asset)
{
    for (uint32_t i = 0; i < asset->info.clip_count && trp_archive_ok(archive); i++) {
        trp_clip *clip = &asset->clips[i];
        archive_windows(archive, clip);
        archive_curves(archive, &clip->info.curves, &clip->info.curve_count);
        archive_curves(archive, &clip->contacts, &clip->contact_count);
        archive_found_footfalls(archive, clip);
    }
}

bool trp_has_marks(const trp_asset *asset)
{
    bool any = false;
    for (uint32_t i = 0; i < asset->info.clip_count; i++) {
        const trp_clip *clip = &asset->clips[i];
        any = any || (clip->info.window_count | clip->info.curve_count | clip->contact_count) != 0 ||
              (clip->footfalls_were_found && clip->info.footfall_count != 0);
    }
    return any;
}
