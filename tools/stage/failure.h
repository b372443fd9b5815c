#ifndef STAGE_FAILURE_H
#define STAGE_FAILURE_H

#include <stdio.h>

#include <troupe/base.h>

/* Fills in err, and gives the status. */
static inline trp_status stage_failure(trp_error *err, trp_status status, const char *message)
{
    *err = (trp_error){.byte_offset = UINT64_MAX, .status = status};
    snprintf(err->message, sizeof err->message, "%s", message);
    return status;
}

#endif
