#include "base/desc.h"

#include <string.h>

enum {
    LARGEST_PLAUSIBLE_SIZE = 4096
};

uint32_t trp_version(void)
{
    return TRP_VERSION;
}

static uint32_t size_of(const void *theirs)
{
    uint32_t size;
    memcpy(&size, theirs, sizeof size);
    return size;
}

static trp_status check_size(const void *theirs, const char *type_name, trp_error *err)
{
    if (size_of(theirs) < sizeof(uint32_t) || size_of(theirs) > LARGEST_PLAUSIBLE_SIZE)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "set struct_size to sizeof(%s)", type_name);
    return TRP_OK;
}

trp_status trp_desc_copy(void *ours, size_t our_size, const void *theirs, const char *type_name, trp_error *err)
{
    memset(ours, 0, our_size);
    if (!theirs)
        return TRP_OK;
    TRP_TRY(check_size(theirs, type_name, err));
    const size_t their_size = size_of(theirs);
    for (size_t i = our_size; i < their_size; i++) {
        if (((const uint8_t *)theirs)[i] != 0)
            return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "%s sets a field that needs a newer Troupe", type_name);
    }
    memcpy(ours, theirs, TRP_MIN(our_size, their_size));
    return TRP_OK;
}

trp_status trp_result_check(const void *theirs, const char *type_name, trp_error *err)
{
    return theirs ? check_size(theirs, type_name, err) : TRP_FAIL(err, TRP_ERR_ARGUMENT, "the %s is NULL", type_name);
}

void trp_result_fill(void *theirs, const void *ours, size_t our_size)
{
    const uint32_t their_size = size_of(theirs);
    memset(theirs, 0, their_size);
    memcpy(theirs, ours, TRP_MIN(our_size, (size_t)their_size));
    memcpy(theirs, &their_size, sizeof their_size);
}
