/* What the public flat buffers share. */
#ifndef TRP_ASSET_GPU_TABLES_TABLES_H
#define TRP_ASSET_GPU_TABLES_TABLES_H

#include <troupe/buffers.h>

trp_status trp_check_buffer_layout(uint32_t layout, trp_error *err);

#endif
