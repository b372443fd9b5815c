/* Leaving out characters that cannot change the picture. Culling drops those that cover no sample or are behind the
 * host's depth, sifting those that the first batch hides, and the compute rasteriser tests the rest by their poses. */
#ifndef TRP_CROWD_SKIPPING_H
#define TRP_CROWD_SKIPPING_H

#include "crowd/draw_state.h"

/* Once the batches have been sized: says in the frame what the draw skips. *work_words is the end of the work buffer,
 * and grows by what that needs. */
trp_status trp_prepare_skipping(trp_draw_state *draw, uint64_t *work_words, trp_error *err);

/* Before culling. */
void trp_read_host_depth(const trp_draw_state *draw);

/* After the first batch of a page. It plans the others. */
void trp_sift_page(const trp_draw_state *draw, uint32_t first, uint32_t count);

#endif
