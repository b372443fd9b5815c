#ifndef TRP_BAKE_PREPARE_AXES_H
#define TRP_BAKE_PREPARE_AXES_H

#include "import/source.h"

/* Rewrites a source scene in metres and our axes, by its unit_m and axes. Every local transform is converted, not just
 * the roots', so no rig gains a scale or a joint that it did not have. */
void trp_convert_axes(trp_source *source);

#endif
