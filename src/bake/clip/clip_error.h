/* Measures a baked clip against the curves that it came from. */
#ifndef TRP_BAKE_CLIP_CLIP_ERROR_H
#define TRP_BAKE_CLIP_CLIP_ERROR_H

#include "bake/clip/key_times.h"

/* Seeks and decodes as the runtime does, on the source's corners and between them, and gives each segment its largest
 * distance at the skin. It measures those whose error is below 0, and raises their neighbours' by the spans that they
 * share. False when memory runs out. */
bool trp_measure_clip(const trp_clip *clip, trp_curves *curves, const trp_key_times *times, trp_skin_meter *meter,
                      trp_arena *arena, float *errors_m);

#endif
