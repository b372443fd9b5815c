/* The vector kernel's arithmetic in plain C, so that a processor with no vector kernel gets the same bits too. */
#define TRP_WIDE_PLAIN
#define TRP_WIDE_EXACT
#define TRP_WIDE_KERNEL trp_plain_exact_kernel
#include "pose/kernel/wide/kernel_table.h"
