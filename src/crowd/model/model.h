/* Builds a crowd's model from an asset. */
#ifndef TRP_CROWD_MODEL_MODEL_H
#define TRP_CROWD_MODEL_MODEL_H

#include "crowd/model/model_state.h"

/* Builds it unless another crowd has. gpu->crowds must exist. */
trp_status trp_model_acquire(trp_gpu *gpu, const trp_asset *asset, uint32_t layer_count, trp_crowd_model **model,
                             trp_error *err);

/* model may be NULL. */
void trp_model_release(trp_gpu *gpu, trp_crowd_model *model);

#endif
