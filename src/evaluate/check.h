/* What every call that poses an animator's characters checks first. */
#ifndef TRP_EVALUATE_CHECK_H
#define TRP_EVALUATE_CHECK_H

#include "base/error.h"
#include "play/animator.h"
#include "play/evaluator_view.h"

static inline trp_status trp_check_character(const trp_asset *asset, const trp_animator *animator, uint64_t character,
                                             trp_error *err)
{
    if (animator->asset != asset)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the animator is of a different asset");
    if (character >= animator->character_count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "there is no character %llu: the animator has %u",
                        (unsigned long long)character, animator->character_count);
    return TRP_OK;
}

#endif
