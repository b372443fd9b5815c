/* Warns of whatever the file holds and no other stage reads. Each kind is reported once. */
#include "import/ase/scene.h"

static const struct {
    const char *keyword;
    bool of_meshes;
    const char *warning;
} OMISSIONS[] = {
    {"NODE_VISIBILITY_TRACK", true, "visibility is dropped, so every mesh is drawn"},
    {"MESH_MAPPINGCHANNEL", true, "further sets of UVs are dropped"},
    {"MATERIAL_WIRE", true, "wireframe materials are drawn solid"},
    {"BITMAP_INVERT", true, "inverted bitmaps are drawn as they are stored"},
    {"IK_JOINT", false, "IK joints are dropped: export the animation sampled"},
};

static bool is_read_at_top_level(const trp_ase_entry *entry)
{
    static const char *const KEYWORDS[] = {"SCENE",        "MATERIAL_LIST", "GROUP",        "GEOMOBJECT",
                                           "HELPEROBJECT", "SHAPEOBJECT",   "CAMERAOBJECT", "LIGHTOBJECT"};
    for (size_t i = 0; i < TRP_COUNT_OF(KEYWORDS); i++) {
        if (trp_ase_is(entry, KEYWORDS[i]))
            return true;
    }
    return entry->descendant_count == 0;
}

trp_status trp_ase_warn_of_omissions(const trp_ase_file *file)
{
    const bool has_meshes = !(file->reader->desc->flags & TRP_IMPORT_ANIMATION_ONLY);
    for (const trp_ase_entry *entry = file->root + 1; entry <= file->root + file->root->descendant_count; entry++) {
        for (size_t i = 0; i < TRP_COUNT_OF(OMISSIONS); i++) {
            if ((has_meshes || !OMISSIONS[i].of_meshes) && trp_ase_is(entry, OMISSIONS[i].keyword))
                TRP_TRY(trp_warn(file->reader, "%s", OMISSIONS[i].warning));
        }
    }
    TRP_ASE_EACH (entry, file->root, NULL) {
        if (!is_read_at_top_level(entry))
            TRP_TRY(trp_warn(file->reader, "the block *%.*s is unknown, and is dropped",
                             (int)TRP_MIN(entry->keyword_size, 40), entry->keyword));
    }
    return TRP_OK;
}
