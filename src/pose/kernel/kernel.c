#include "pose/kernel/kernel.h"

#include "base/error.h"
#include "base/platform.h"

static const trp_kernel_table *find_table(trp_kernel kernel)
{
#ifdef TRP_HAS_AVX2_KERNEL
    if (kernel == TRP_KERNEL_AVX2 && trp_platform_has_avx2())
        return &trp_avx2_kernel;
#endif
#if TRP_HAS_SSE2 || TRP_HAS_NEON
    if (kernel == (TRP_HAS_SSE2 ? TRP_KERNEL_SSE2 : TRP_KERNEL_NEON))
        return &trp_baseline_kernel;
#endif
    return kernel == TRP_KERNEL_REFERENCE ? &trp_reference_kernel : NULL;
}

static trp_kernel fastest(void)
{
    trp_kernel kernel = TRP_KERNEL_NEON;
    while (!find_table(kernel))
        kernel--;
    return kernel;
}

const char *trp_kernel_name(trp_kernel kernel)
{
    static const char *const names[] = {[TRP_KERNEL_REFERENCE] = "reference",
                                        [TRP_KERNEL_SSE2] = "sse2",
                                        [TRP_KERNEL_AVX2] = "avx2",
                                        [TRP_KERNEL_NEON] = "neon"};
    const trp_kernel chosen = kernel == TRP_KERNEL_FASTEST ? fastest() : kernel;
    return chosen < TRP_COUNT_OF(names) && find_table(chosen) ? names[chosen] : NULL;
}

trp_status trp_kernel_choose(trp_kernel kernel, const trp_kernel_table **table, trp_error *err)
{
    *table = find_table(kernel == TRP_KERNEL_FASTEST ? fastest() : kernel);
    if (!*table)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "this processor cannot run kernel %u; its fastest is %s", kernel,
                        trp_kernel_name(TRP_KERNEL_FASTEST));
    return TRP_OK;
}
