/* The vector kernel for SSE2 or NEON. Other processors have only the reference. */
#include "base/compiler.h"

#if TRP_HAS_SSE2 || TRP_HAS_NEON
#define TRP_WIDE_KERNEL trp_baseline_kernel
#include "pose/kernel/wide/kernel_table.h"
#endif
