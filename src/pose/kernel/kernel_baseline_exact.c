#include "base/compiler.h"

#if TRP_HAS_VECTORS
#define TRP_WIDE_EXACT
#define TRP_WIDE_KERNEL trp_baseline_exact_kernel
#include "pose/kernel/wide/kernel_table.h"
#endif
