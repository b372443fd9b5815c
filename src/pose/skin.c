#include "pose/skin.h"

#include "base/desc.h"
#include "pose/kernel/kernel.h"

static trp_status describe_stream(void *bytes, uint32_t stride, uint32_t size, const char *name,
                                  trp_vertex_stream *stream, trp_error *err)
{
    if (bytes && stride != 0 && stride < size)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "%s_stride is %u bytes, but a %s takes %u", name, stride, name, size);
    *stream = (trp_vertex_stream){bytes, stride ? stride : size};
    return TRP_OK;
}

trp_status trp_skin(const trp_asset *asset, const trp_skin_desc *desc, trp_error *err)
{
    trp_skin_desc call;
    TRP_TRY(TRP_DESC_COPY(trp_skin_desc, &call, desc, err));
    if (!asset || !call.palette)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "skinning needs an asset and a palette");
    if (call.mesh >= asset->info.mesh_count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "there is no mesh %u: the asset has %u", call.mesh,
                        asset->info.mesh_count);

    trp_skin_job job = {.mesh = &asset->meshes[call.mesh],
                        .blocks = &asset->skin_blocks[call.mesh],
                        .morphs = asset->morphs,
                        .morph_weights = call.morph_weights,
                        .palette = call.palette};
    TRP_TRY(describe_stream(call.positions, call.position_stride, sizeof(trp_vec3), "position", &job.positions, err));
    TRP_TRY(describe_stream(call.normals, call.normal_stride, sizeof(trp_vec3), "normal", &job.normals, err));
    TRP_TRY(describe_stream(call.tangents, call.tangent_stride, sizeof(float[4]), "tangent", &job.tangents, err));
    const trp_kernel_table *kernel = NULL;
    TRP_TRY(trp_kernel_choose(call.kernel, &kernel, err));
    kernel->skin(&job);
    return TRP_OK;
}
