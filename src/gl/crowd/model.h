/* Builds a crowd's model from an asset. */
#ifndef TRP_GL_CROWD_MODEL_H
#define TRP_GL_CROWD_MODEL_H

#include "gl/crowd/model_state.h"

/* The model is to be destroyed even if this fails. */
trp_status trp_crowd_model_create(trp_gl *gl, const trp_asset *asset, uint32_t layer_count, trp_crowd_model *model,
                                  trp_error *err);
void trp_crowd_model_destroy(trp_gl *gl, trp_crowd_model *model);

#endif
