/* A texture's image, embedded or beside the file, and its placement. */
#ifndef TRP_IMPORT_FBX_TEXTURES_H
#define TRP_IMPORT_FBX_TEXTURES_H

#include "import/fbx/scene.h"

/* Of a texture or a video, which may be NULL. Empty if it names no file. */
trp_bytes trp_fbx_texture_path(const fbx_object *object);

/* Leaves the map as it is for no texture. */
trp_status trp_fbx_read_map(const fbx_scene *scene, const fbx_object *texture, trp_map *map);

#endif
