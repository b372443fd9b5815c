/* Only the files named for it are compiled for AVX2 and FMA. Nothing in them runs until the processor is known to have
 * them. */
#define TRP_WIDE_AVX2
#define TRP_WIDE_KERNEL trp_avx2_kernel
#include "pose/kernel/wide/kernel_table.h"
