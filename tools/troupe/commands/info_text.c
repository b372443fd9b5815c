#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include <troupe/events.h>

#include "info.h"
#include "output/report.h"

enum {
    DEEPEST_INDENT = 40
};

static void print_item(const char *name)
{
    fputs("  ", stdout);
    print_text(stdout, name);
}

static void print_size(const trp_asset_info *info)
{
    printf("Size: %.4g x %.4g x %.4g m (X, Y up, Z); diagonal %.4g m\n", info->rest_max.x - info->rest_min.x,
           info->rest_max.y - info->rest_min.y, info->rest_max.z - info->rest_min.z, info->size_m);
    printf("Source: one unit is %g m; its axes ", info->source_unit_m);
    print_text(stdout, info->source_axes);
    puts(" became X Y Z");
}

typedef struct tree_links {
    uint32_t first_child, next_sibling;
} tree_links;

static bool print_joint_tree(const trp_asset *asset)
{
    const uint32_t count = trp_asset_get_info(asset)->joint_count;
    tree_links *links = calloc((size_t)count + 1, sizeof *links); /* the last stands for the scene */
    if (!links)
        return false;
    for (uint32_t i = 0; i <= count; i++)
        links[i].first_child = TRP_NONE;
    uint32_t shown = 0;
    for (uint32_t i = count; i-- > 0;) {
        const trp_joint *joint = trp_asset_joint(asset, i);
        if (joint->kind == TRP_JOINT_HELPER)
            continue;
        tree_links *above = &links[joint->authored_parent == TRP_NONE ? count : joint->authored_parent];
        links[i].next_sibling = above->first_child;
        above->first_child = i;
        shown++;
    }

    printf("\nJoints: %u", shown);
    printf(shown < count ? ", and %u hidden helpers\n" : "\n", count - shown);
    int depth = 0;
    for (uint32_t i = links[count].first_child; i != TRP_NONE;) {
        const trp_joint *joint = trp_asset_joint(asset, i);
        printf("%*s", 2 * (depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT), "");
        print_item(joint->name);
        printf(joint->kind == TRP_JOINT_BONE ? "\n" : " (%s)\n", joint_kind_name(joint->kind));
        if (links[i].first_child != TRP_NONE) {
            i = links[i].first_child;
            depth++;
            continue;
        }
        for (; i != TRP_NONE && links[i].next_sibling == TRP_NONE; depth--)
            i = trp_asset_joint(asset, i)->authored_parent;
        i = i == TRP_NONE ? TRP_NONE : links[i].next_sibling;
    }
    free(links);
    return true;
}

static void print_body_parts(const trp_asset *asset)
{
    const char *heading = "\nBody parts:\n";
    for (uint32_t i = 0; trp_asset_joint(asset, i); i++) {
        const trp_joint *joint = trp_asset_joint(asset, i);
        if (!joint->part)
            continue;
        fputs(heading, stdout);
        heading = "";
        print_item(joint->part);
        fputs(" = ", stdout);
        print_text(stdout, joint->name);
        putchar('\n');
    }
}

static void print_events(const trp_asset *asset, uint32_t index)
{
    float time_s = 0;
    const char *name;
    for (uint32_t i = 0; (name = trp_asset_event(asset, index, i, &time_s)) != NULL; i++) {
        printf("    event at %.3f s: ", time_s);
        print_text(stdout, name);
        putchar('\n');
    }
    const trp_clip_info *clip = trp_asset_clip(asset, index);
    for (uint32_t i = 0; i < clip->window_count; i++) {
        printf("    window from %.3f to %.3f s: ", clip->windows[i].start_s, clip->windows[i].end_s);
        print_text(stdout, clip->windows[i].name);
        printf(" = %g\n", clip->windows[i].value);
    }
}

static void print_clips(const trp_asset *asset, const trp_asset_info *info)
{
    printf("\nClips: %u, with an error bound of %.3g mm\n", info->clip_count, info->max_error_m * 1000);
    for (uint32_t i = 0; i < info->clip_count; i++) {
        const trp_clip_info *clip = trp_asset_clip(asset, i);
        print_item(clip->name);
        printf(": %.3f s, %u keys, %" PRIu64 " bytes, error %.3g mm\n", clip->duration_s, clip->key_count,
               clip->memory_bytes, clip->error_m * 1000);
        print_events(asset, i);
    }
}

static void print_meshes(const trp_asset *asset, const trp_asset_info *info)
{
    if (info->mesh_count != 0 && trp_asset_mesh(asset, 0)->flags & TRP_MESH_BONES) {
        puts("\nMeshes: none, so it is drawn as bones");
        return;
    }
    printf("\nMeshes: %u\n", info->mesh_count);
    for (uint32_t i = 0; i < info->mesh_count; i++) {
        const trp_mesh *mesh = trp_asset_mesh(asset, i);
        const char *material = trp_asset_material(asset, mesh->material)->name;
        const char *node = trp_asset_joint(asset, mesh->joint)->name;
        print_item(mesh->name);
        if (strcmp(node, mesh->name) != 0) {
            fputs(" in ", stdout);
            print_text(stdout, node);
        }
        printf(": %u triangles, %u vertices%s%s", mesh->index_count / 3, mesh->vertex_count,
               mesh->morph_starts ? ", morphs" : "", mesh->dual_quaternion_shares ? ", dual-quaternion skin" : "");
        fputs(material[0] != '\0' ? ", material " : "", stdout);
        print_text(stdout, material);
        putchar('\n');
    }
    for (uint32_t level = 1; trp_asset_level(asset, level); level++)
        printf("%s  %u triangles, within %.3g m\n", level == 1 ? "\nLevels of detail:\n" : "",
               level_triangles(asset, level), trp_asset_level(asset, level)->error_m);
    if (info->morph_count != 0)
        printf("\nMorphs: %u\n", info->morph_count);
    for (uint32_t i = 0; i < info->morph_count; i++) {
        print_item(trp_asset_morph(asset, i)->name);
        printf(": %g at rest\n", trp_asset_morph(asset, i)->rest_weight);
    }
}

bool print_info_text(const char *path, const trp_asset *asset)
{
    const trp_asset_info *info = trp_asset_get_info(asset);
    print_text(stdout, path);
    fputs(": ", stdout);
    print_text(stdout, info->source_format);
    putchar('\n');
    if (info->joint_count != 0) {
        print_size(info);
        if (!print_joint_tree(asset))
            return false;
        print_body_parts(asset);
        print_clips(asset, info);
        print_meshes(asset, info);
    }
    if (info->sprite_frame_count != 0)
        print_sprites_text(asset);

    printf("\nTextures: %u\n", info->texture_count);
    for (uint32_t i = 0; i < info->texture_count; i++) {
        const trp_texture *texture = trp_asset_texture(asset, i);
        print_item(texture->name);
        printf(": %u x %u", texture->width, texture->height);
        printf(texture->pixels ? "\n" : ", %s\n", texture_format_name(texture->format));
    }
    printf("\nWarnings: %u\n", info->warning_count);
    for (uint32_t i = 0; i < info->warning_count; i++) {
        print_item(trp_asset_warning(asset, i));
        putchar('\n');
    }
    return true;
}
