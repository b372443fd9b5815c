/* The material's maps, painted over one atlas that every part shares. */
#ifndef MANNEQUIN_TEXTURES_H
#define MANNEQUIN_TEXTURES_H

#include "parts.h"

typedef enum texture_map {
    MAP_BASE_COLOUR,
    MAP_NORMAL,
    MAP_METALLIC_ROUGHNESS,
    MAP_EMISSIVE,
    MAP_COUNT
} texture_map;

typedef struct textures {
    uint8_t rgb[MAP_COUNT][ATLAS_SIZE][ATLAS_SIZE][3];
} textures;

/* Fills the charts of the listed parts. */
void textures_paint(textures *maps, const part_list *list);

#endif
