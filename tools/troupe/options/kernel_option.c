#include "kernel_option.h"

#include <stdio.h>
#include <string.h>

bool take_kernel_option(arguments *args, trp_kernel *kernel)
{
    bool exact = false;
    const char *wanted = NULL;
    if (take_flag(args, "--exact", &exact)) {
        *kernel |= TRP_KERNEL_EXACT;
        return true;
    }
    if (!take_text(args, "--kernel", &wanted))
        return false;
    char known[128] = "";
    for (trp_kernel number = TRP_KERNEL_REFERENCE; number < TRP_KERNEL_EXACT; number++) {
        const char *name = trp_kernel_name(number);
        if (name && strcmp(name, wanted) == 0) {
            *kernel = (*kernel & TRP_KERNEL_EXACT) | number;
            return true;
        }
        if (name)
            snprintf(known + strlen(known), sizeof known - strlen(known), *known ? "|%s" : "%s", name);
    }
    wrong_call(args, "--kernel takes %s on this processor, not '%s'", known, wanted);
    return true;
}
