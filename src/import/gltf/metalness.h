/* Turns glTF's metallic-roughness materials into diffuse colour, specular colour and gloss. */
#ifndef TRP_IMPORT_GLTF_METALNESS_H
#define TRP_IMPORT_GLTF_METALNESS_H

#include "import/reader.h"

typedef struct trp_gltf_metalness {
    float metallic;
    float roughness;
    float reflectance[3];    /* of the part that is not metal, before `strength` */
    float strength;          /* scales that reflectance */
    trp_map metallic_map;    /* roughness in green and metallic in blue */
    trp_map reflectance_map; /* sRGB */
    trp_map strength_map;    /* in alpha */
} trp_gltf_metalness;

/* The maps derived so far, so that materials with the same inputs share them. Zero is none. */
typedef TRP_LIST(struct trp_gltf_derived_map) trp_gltf_derived_maps;

/* The material comes with glTF's base colour and its map. Derived maps are added to the source's textures. */
trp_status trp_gltf_apply_metalness(trp_reader *reader, trp_gltf_derived_maps *derived,
                                    const trp_gltf_metalness *metalness, trp_material *material);

#endif
