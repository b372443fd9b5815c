/* Measures a baked clip against the curves that it came from. */
#ifndef TRP_BAKE_CLIP_CLIP_ERROR_H
#define TRP_BAKE_CLIP_CLIP_ERROR_H

#include "bake/clip/key_times.h"

/* Seeks and decodes as the runtime does, on the source's corners and between them, and gives the largest distance at
 * the skin. It gives up once that passes enough_m. False when memory runs out. */
bool trp_measure_clip(const trp_clip *clip, trp_curves *curves, const trp_key_times *times, trp_skin_meter *meter,
                      float enough_m, trp_arena *arena, float *error_m);

#endif
