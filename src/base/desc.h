/* Meeting a program or a library that was compiled against another version of the headers. */
#ifndef TRP_BASE_DESC_H
#define TRP_BASE_DESC_H

#include "base/error.h"

/* Copies a caller's descriptor, of whatever age, over a zeroed one of ours. NULL gives all defaults. */
TRP_PRIVATE_API trp_status trp_desc_copy(void *ours, size_t our_size, const void *theirs, const char *type_name,
                                         trp_error *err);
#define TRP_DESC_COPY(type, ours, theirs, err) trp_desc_copy(ours, sizeof(type), theirs, #type, err)

/* The other way: checks the struct_size of a caller's result, then fills in as much as that has room for. What is newer
 * than ours becomes zero. */
TRP_PRIVATE_API trp_status trp_result_check(const void *theirs, const char *type_name, trp_error *err);
TRP_PRIVATE_API void trp_result_fill(void *theirs, const void *ours, size_t our_size);

/* A reserved field can be given a meaning later only if no program has got away with setting it. */
static inline trp_status trp_check_reserved(uint32_t reserved, const char *type_name, trp_error *err)
{
    if (reserved != 0)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "%s sets a reserved field, which must be 0", type_name);
    return TRP_OK;
}

static inline trp_status trp_check_scheduler(const trp_scheduler *scheduler, trp_error *err)
{
    TRP_TRY(trp_check_reserved(scheduler ? scheduler->reserved : 0, "trp_scheduler", err));
    if (scheduler && (!scheduler->run || scheduler->thread_count == 0))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a scheduler needs a run function and at least one thread");
    return TRP_OK;
}

/* For Troupe's other libraries, which share the runtime's private structs. */
static inline trp_status trp_check_runtime_version(const char *library, trp_error *err)
{
    if (trp_version() != TRP_VERSION)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "%s is version %d and the runtime is %u: they must be the same",
                        library, TRP_VERSION, trp_version());
    return TRP_OK;
}

#endif
