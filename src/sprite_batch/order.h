/* A stable sort of sprites by a float each, in time proportional to their number. */
#ifndef TRP_SPRITE_BATCH_ORDER_H
#define TRP_SPRITE_BATCH_ORDER_H

#include <stdint.h>

/* Sorts the `count` numbers in `order` by keys[number], lowest first. `spare` is as long, and is overwritten. */
void trp_sort_by_keys(uint32_t *order, uint32_t *spare, const float *keys, uint32_t count);

#endif
