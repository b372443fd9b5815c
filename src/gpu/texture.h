#ifndef TRP_GPU_TEXTURE_H
#define TRP_GPU_TEXTURE_H

#include <troupe/asset.h>

#include "gpu/device.h"

/* As trp_gpu_texture_create, for a model's texture of any format. A colour map is sRGB, and any other is a normal map.
 * One that is only a name becomes a single pixel. Errors: also TRP_ERR_UNSUPPORTED if the driver lacks its blocks. */
trp_status trp_gpu_texture_upload(trp_gpu *gpu, const trp_texture *source, bool is_color, trp_gpu_texture *texture,
                                  trp_error *err);

#endif
