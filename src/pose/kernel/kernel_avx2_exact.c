#define TRP_WIDE_AVX2
#define TRP_WIDE_EXACT
#define TRP_WIDE_KERNEL trp_avx2_exact_kernel
#include "pose/kernel/wide/kernel_table.h"
