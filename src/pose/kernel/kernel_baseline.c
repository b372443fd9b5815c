/* The vector kernel for SSE2, NEON or SIMD128. Other processors have only the reference. */
#include "base/compiler.h"

#if TRP_HAS_VECTORS
#define TRP_WIDE_KERNEL trp_baseline_kernel
#include "pose/kernel/wide/kernel_table.h"
#endif
