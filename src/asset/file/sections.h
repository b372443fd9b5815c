/* The sections of a .troupe file. When loading, each checks all that it reads, and may rely on those that come before
 * it in section_list.c. */
#ifndef TRP_ASSET_FILE_SECTIONS_H
#define TRP_ASSET_FILE_SECTIONS_H

#include "asset/asset.h"
#include "asset/file/archive.h"

void trp_archive_info(trp_archive *archive, trp_asset *asset);
void trp_archive_joints(trp_archive *archive, trp_asset *asset);
void trp_archive_body_parts(trp_archive *archive, trp_asset *asset);
void trp_archive_textures(trp_archive *archive, trp_asset *asset);
void trp_archive_materials(trp_archive *archive, trp_asset *asset);
void trp_archive_material_flags(trp_archive *archive, trp_asset *asset);
void trp_archive_meshes(trp_archive *archive, trp_asset *asset);
void trp_archive_levels(trp_archive *archive, trp_asset *asset);
void trp_archive_clip_maps(trp_archive *archive, trp_asset *asset);
void trp_archive_clips(trp_archive *archive, trp_asset *asset);
void trp_archive_sprites(trp_archive *archive, trp_asset *asset);
void trp_archive_sprite_events(trp_archive *archive, trp_asset *asset);
void trp_archive_timelines(trp_archive *archive, trp_asset *asset);
void trp_archive_clip_modes(trp_archive *archive, trp_asset *asset);
void trp_archive_graph(trp_archive *archive, trp_asset *asset);
void trp_archive_body(trp_archive *archive, trp_asset *asset);
void trp_archive_marks(trp_archive *archive, trp_asset *asset);

bool trp_has_material_flags(const trp_asset *asset);
bool trp_has_body_parts(const trp_asset *asset);
bool trp_has_body(const trp_asset *asset);
bool trp_has_marks(const trp_asset *asset);
bool trp_has_clip_maps(const trp_asset *asset);
bool trp_has_sprite_events(const trp_asset *asset);
bool trp_has_timelines(const trp_asset *asset);
bool trp_has_clip_modes(const trp_asset *asset);
bool trp_has_graph(const trp_asset *asset);

/* Which of those maps a clip plays through, in a file that has any. */
void trp_archive_map_of_clip(trp_archive *archive, const trp_asset *asset, trp_clip *clip);

#endif
