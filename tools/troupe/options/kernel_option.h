/* The choice of the CPU's code. */
#ifndef TOOLS_TROUPE_OPTIONS_KERNEL_OPTION_H
#define TOOLS_TROUPE_OPTIONS_KERNEL_OPTION_H

#include <troupe/pose.h>

#include "arguments.h"

/* --kernel NAME, which this processor must be able to run, and --exact. */
bool take_kernel_option(arguments *args, trp_kernel *kernel);

#endif
