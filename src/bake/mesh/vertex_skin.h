/* What moves each vertex of a source mesh, in the asset's form. */
#ifndef TRP_BAKE_MESH_VERTEX_SKIN_H
#define TRP_BAKE_MESH_VERTEX_SKIN_H

#include "import/reader.h"

/* Indexed by source vertex. */
typedef struct trp_vertex_skin {
    uint32_t influence_sets;
    const trp_influences *influences;
    const uint32_t *morph_starts; /* NULL if nothing morphs */
    const trp_morph_delta *morph_deltas;
} trp_vertex_skin;

/* palette_entries is this mesh's row from trp_bake_palette. */
trp_status trp_gather_vertex_skin(trp_reader *reader, const trp_source_mesh *mesh, const uint32_t *palette_entries,
                                  trp_vertex_skin *skin);

#endif
