#include "bake/parts.h"

#include <string.h>

#include "asset/asset.h"
#include "asset/compose/compose.h"
#include "base/error.h"
#include "base/utf8.h"
#include "import/side_file.h"

typedef struct dressing {
    trp_file_importer *import_file;
    const char *path;
    const trp_import_desc *desc;
    trp_error *err;
    trp_arena scratch;
    trp_asset **assets; /* the parts, and last the body */
    trp_part *parts;
    const char **names;
    trp_joint_pair *body_attachments, *part_attachments;
} dressing;

static bool same_extension(const char *a, const char *b)
{
    const char *dot_a = strrchr(a, '.'), *dot_b = strrchr(b, '.');
    return dot_a && dot_b && strcmp(dot_a, dot_b) == 0;
}

/* A part takes the options on reading a file, and none of those on the character's clips and joints. */
static trp_import_desc options_for_part(const dressing *d, const char *path)
{
    trp_import_desc desc = *d->desc;
    desc.flags &= ~(trp_import_flags)(TRP_IMPORT_RETARGET | TRP_IMPORT_ROOT_MOTION | TRP_IMPORT_KEEP_YAW |
                                      TRP_IMPORT_DROP_UNUSED | TRP_IMPORT_NO_CLIPS);
    desc.clip_file_count = desc.attachment_count = desc.joint_map_count = desc.cut_count = desc.marker_count = 0;
    desc.clip_motion_count = desc.trimmed_clip_count = 0;
    desc.root_motion_joint = NULL;
    desc.max_error_m = 0;
    if (!same_extension(path, d->path)) {
        desc.unit_m = 0;
        desc.up_axis = TRP_UP_FROM_FILE;
    }
    return desc;
}

static trp_status import_parts(const dressing *d)
{
    for (uint32_t i = 0; i < d->desc->part_file_count; i++) {
        const char *path = d->desc->part_files ? d->desc->part_files[i] : NULL;
        if (!path)
            return TRP_FAIL(d->err, TRP_ERR_ARGUMENT, "part_files[%u] needs a path", i);
        if (trp_is_project(path))
            return TRP_FAIL(d->err, TRP_ERR_UNSUPPORTED, "%s: a project cannot be a part: bake it first", path);
        const trp_import_desc desc = options_for_part(d, path);
        TRP_TRY(d->import_file(path, (trp_bytes){0}, &desc, &d->assets[i], d->err));
        d->parts[i].asset = d->assets[i];
        d->names[i] = trp_path_file_name(path);
    }
    return TRP_OK;
}

/* Armour holds a copy of the whole skeleton, so having a joint's name is not enough. */
static bool carries_a_part(const dressing *d, const char *name)
{
    for (uint32_t index = 0; index < d->desc->part_file_count; index++) {
        const trp_asset *part = d->assets[index];
        const uint32_t node = trp_asset_find_joint(part, name);
        for (uint32_t i = 0; node != TRP_NONE && i < part->info.mesh_count; i++) {
            uint32_t joint = part->meshes[i].joint;
            while (joint != TRP_NONE && joint != node)
                joint = part->joints[joint].parent;
            if (joint == node)
                return true;
        }
    }
    return false;
}

static trp_status pass_on_warning(dressing *d, uint32_t part, const char *text, trp_asset *composed)
{
    char *line = trp_arena_printf(&d->scratch, "%s: %s", d->names[part], text);
    if (!line)
        return TRP_FAIL_MEMORY(d->err);
    trp_utf8_make_printable(line);
    return trp_asset_add_warning(composed, line, d->err);
}

static trp_status adopt(dressing *d, trp_asset *composed)
{
    const uint32_t count = d->desc->part_file_count;
    for (uint32_t part = 0; part < count; part++) {
        for (uint32_t i = 0; i < d->assets[part]->info.warning_count; i++)
            TRP_TRY(pass_on_warning(d, part, d->assets[part]->warnings[i], composed));
        if (d->assets[part]->info.clip_count != 0)
            TRP_TRY(pass_on_warning(d, part, "only its meshes are taken, and not its clips", composed));
    }
    composed->adopted = TRP_COPY(&composed->arena, trp_asset *, d->assets, (size_t)count + 1);
    if (!composed->adopted)
        return TRP_FAIL_MEMORY(d->err);
    composed->adopted_count = count + 1;
    return TRP_OK;
}

static trp_status dress(dressing *d, trp_bytes bytes, trp_asset **composed)
{
    const trp_import_desc *desc = d->desc;
    if (!d->assets || !d->parts || !d->names || !d->body_attachments || !d->part_attachments)
        return TRP_FAIL_MEMORY(d->err);
    if (desc->flags & TRP_IMPORT_ANIMATION_ONLY)
        return TRP_FAIL(d->err, TRP_ERR_ARGUMENT, "parts are meshes, which an import of animation only leaves out");
    TRP_TRY(import_parts(d));

    trp_import_desc body = *desc;
    body.attachments = d->body_attachments;
    body.attachment_count = 0;
    trp_compose_desc compose = {sizeof compose, .parts = d->parts, .attachments = d->part_attachments,
                                .part_count = desc->part_file_count, .allocator = desc->allocator};
    for (uint32_t i = 0; i < desc->attachment_count; i++) {
        const trp_joint_pair pair = desc->attachments ? desc->attachments[i] : (trp_joint_pair){0};
        if (carries_a_part(d, pair.first))
            d->part_attachments[compose.attachment_count++] = pair;
        else
            d->body_attachments[body.attachment_count++] = pair;
    }
    TRP_TRY(d->import_file(d->path, bytes, &body, &d->assets[compose.part_count], d->err));
    const trp_status status = trp_compose_named(d->assets[compose.part_count], &compose, d->names, composed, d->err);
    if (status == TRP_OK)
        return adopt(d, *composed);
    trp_error_prefix(d->err, "%s", d->path);
    return status;
}

trp_status trp_import_with_parts(trp_file_importer *import_file, const char *path, trp_bytes bytes,
                                 const trp_import_desc *desc, trp_asset **asset, trp_error *err)
{
    const size_t count = desc->part_file_count;
    dressing d = {import_file, path, desc, err, .scratch = trp_arena_make(desc->allocator)};
    d.assets = TRP_NEW(&d.scratch, trp_asset *, count + 1);
    d.parts = TRP_NEW(&d.scratch, trp_part, count);
    d.names = TRP_NEW(&d.scratch, const char *, count);
    d.body_attachments = TRP_NEW(&d.scratch, trp_joint_pair, desc->attachment_count);
    d.part_attachments = TRP_NEW(&d.scratch, trp_joint_pair, desc->attachment_count);

    trp_asset *composed = NULL;
    const trp_status status = dress(&d, bytes, &composed);
    if (status == TRP_OK)
        *asset = composed;
    else
        trp_asset_destroy(composed);
    for (size_t i = 0; status != TRP_OK && d.assets && i <= count; i++)
        trp_asset_destroy(d.assets[i]);
    trp_arena_free(&d.scratch);
    return status;
}
