#include "pose/kernel/kernel.h"

#include <float.h>

#include "base/error.h"
#include "base/platform.h"

typedef struct kernel_entry {
    trp_kernel number;
    const char *name;
    const trp_kernel_table *fast, *exact;
    bool (*can_run)(void); /* NULL: always */
} kernel_entry;

/* This build's kernels, fastest first. Tests and tools find them through trp_kernel_name. */
static const kernel_entry kernels[] = {
#ifdef TRP_HAS_AVX2_KERNEL
    {TRP_KERNEL_AVX2, "avx2", &trp_avx2_kernel, &trp_avx2_exact_kernel, trp_platform_has_avx2},
#endif
#if TRP_HAS_SSE2
    {TRP_KERNEL_SSE2, "sse2", &trp_baseline_kernel, &trp_baseline_exact_kernel, NULL},
#elif TRP_HAS_NEON
    {TRP_KERNEL_NEON, "neon", &trp_baseline_kernel, &trp_baseline_exact_kernel, NULL},
#elif TRP_HAS_SIMD128
    {TRP_KERNEL_SIMD128, "simd128", &trp_baseline_kernel, &trp_baseline_exact_kernel, NULL},
#endif
#if TRP_HAS_SIMD128 /* exact kernels all give the same bits, and a second would add a seventh to the download */
    {TRP_KERNEL_REFERENCE, "reference", &trp_reference_kernel, &trp_baseline_exact_kernel, NULL},
#else
    {TRP_KERNEL_REFERENCE, "reference", &trp_reference_kernel, &trp_plain_exact_kernel, NULL},
#endif
};

static const kernel_entry *find_kernel(trp_kernel kernel)
{
    const trp_kernel number = kernel & ~(trp_kernel)TRP_KERNEL_EXACT;
    for (const kernel_entry *entry = kernels; entry < kernels + TRP_COUNT_OF(kernels); entry++) {
        if ((number == TRP_KERNEL_FASTEST || number == entry->number) && (!entry->can_run || entry->can_run()))
            return entry;
    }
    return NULL;
}

const char *trp_kernel_name(trp_kernel kernel)
{
    const kernel_entry *entry = find_kernel(kernel);
    return entry ? entry->name : NULL;
}

trp_status trp_kernel_choose(trp_kernel kernel, const trp_kernel_table **table, trp_error *err)
{
    const kernel_entry *entry = find_kernel(kernel);
    if (!entry)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "this processor cannot run kernel %u; its fastest is %s", kernel,
                        trp_kernel_name(TRP_KERNEL_FASTEST));
    if (kernel & TRP_KERNEL_EXACT && FLT_EVAL_METHOD != 0)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "exact mode needs a build that rounds each step to a float, not x87");
    *table = kernel & TRP_KERNEL_EXACT ? entry->exact : entry->fast;
    return TRP_OK;
}
