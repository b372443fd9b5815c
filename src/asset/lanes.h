#ifndef TRP_ASSET_LANES_H
#define TRP_ASSET_LANES_H

#include "asset/clip/clip.h"

/* Eight joints' transforms, component by component. */
typedef struct trp_transform_lanes {
    float rotation[4][TRP_GROUP_LANES];
    float translation[3][TRP_GROUP_LANES];
    float scale[3][TRP_GROUP_LANES];
} trp_transform_lanes;

static inline float *trp_lanes_channel(trp_transform_lanes *group, trp_channel channel)
{
    if (channel == TRP_CHANNEL_ROTATION)
        return (float *)&group->rotation;
    return channel == TRP_CHANNEL_TRANSLATION ? (float *)&group->translation : (float *)&group->scale;
}

static inline trp_quat trp_lanes_rotation(const trp_transform_lanes *groups, uint32_t joint)
{
    const trp_transform_lanes *group = &groups[joint / TRP_GROUP_LANES];
    const uint32_t i = joint % TRP_GROUP_LANES;
    return (trp_quat){group->rotation[0][i], group->rotation[1][i], group->rotation[2][i], group->rotation[3][i]};
}

static inline void trp_lanes_set_rotation(trp_transform_lanes *groups, uint32_t joint, trp_quat rotation)
{
    trp_transform_lanes *group = &groups[joint / TRP_GROUP_LANES];
    const uint32_t i = joint % TRP_GROUP_LANES;
    group->rotation[0][i] = rotation.x;
    group->rotation[1][i] = rotation.y;
    group->rotation[2][i] = rotation.z;
    group->rotation[3][i] = rotation.w;
}

static inline trp_transform trp_lanes_transform(const trp_transform_lanes *groups, uint32_t joint)
{
    const trp_transform_lanes *group = &groups[joint / TRP_GROUP_LANES];
    const uint32_t i = joint % TRP_GROUP_LANES;
    return (trp_transform){{group->translation[0][i], group->translation[1][i], group->translation[2][i]},
                           trp_lanes_rotation(groups, joint),
                           {group->scale[0][i], group->scale[1][i], group->scale[2][i]}};
}

static inline void trp_lanes_set_transform(trp_transform_lanes *groups, uint32_t joint, const trp_transform *transform)
{
    trp_transform_lanes *group = &groups[joint / TRP_GROUP_LANES];
    const uint32_t i = joint % TRP_GROUP_LANES;
    trp_lanes_set_rotation(groups, joint, transform->rotation);
    group->translation[0][i] = transform->translation.x;
    group->translation[1][i] = transform->translation.y;
    group->translation[2][i] = transform->translation.z;
    group->scale[0][i] = transform->scale.x;
    group->scale[1][i] = transform->scale.y;
    group->scale[2][i] = transform->scale.z;
}

#endif
