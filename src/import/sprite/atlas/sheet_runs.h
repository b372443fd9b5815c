/* Where an Aseprite sheet's frames came from. Its tags and slices count the frames of their own sprite, while the sheet
 * may hold several sprites, layers or tags, and may leave frames out. Only the frames' names tell, which by default
 * are like "hero (hat) #run 3.aseprite". */
#ifndef TRP_IMPORT_SPRITE_ATLAS_SHEET_RUNS_H
#define TRP_IMPORT_SPRITE_ATLAS_SHEET_RUNS_H

#include "import/reader.h"

/* Frames in a row whose names differ only in a rising number, or not at all. */
typedef struct trp_sheet_run {
    uint32_t first, count;
    const char *title; /* of the sprite */
    const char *layer; /* "" unless the export split layers */
    const char *tag;   /* "" unless it split tags */
} trp_sheet_run;

typedef struct trp_sheet_runs {
    TRP_LIST(trp_sheet_run) list;
    uint32_t *numbers; /* each frame's, from its name or else from its place in its run */
    bool numbers_rise; /* through the whole sheet */
} trp_sheet_runs;

/* All of it lives in scratch. */
trp_status trp_find_sheet_runs(trp_reader *reader, trp_sheet_runs *runs);

/* The first frame of a run whose number is at least this, or else the one past the run. */
uint32_t trp_frame_from_number(const trp_sheet_runs *runs, const trp_sheet_run *run, uint64_t number);

#endif
