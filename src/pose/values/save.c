/* A pose as bytes: a checksum and a version, then its joints, its morphs, and what its feet, springs and overrides
 * remember. */
#include <string.h>

#include "base/crc32.h"
#include "base/error.h"
#include "pose/pose.h"

enum {
    VERSION = 1,
    PART_COUNT = 10
};

typedef struct header {
    uint32_t checksum; /* of all that follows the header */
    uint32_t version;
} header;

typedef struct part {
    void *bytes;
    size_t size;
} part;

/* Gives the size of the whole. */
static size_t list_parts(trp_pose *pose, part parts[PART_COUNT])
{
    const trp_asset_info *info = &pose->asset->info;
    trp_springs *springs = &pose->springs;
    parts[0] = (part){pose->locals.joints, trp_group_count(info->joint_count) * sizeof(trp_transform_lanes)};
    parts[1] = (part){pose->locals.morphs, info->morph_count * sizeof(float)};
    parts[2] = (part){&pose->legs.stance, pose->legs.count != 0 ? sizeof(trp_stance) : 0};
    parts[3] = (part){&springs->clock, sizeof springs->clock};
    parts[4] = (part){springs->particles, springs->pack_count * sizeof(trp_particles)};
    parts[5] = (part){springs->colliders_before, springs->collider_count * sizeof(trp_segment_ends)};
    trp_overrides *overrides = &pose->overrides;
    parts[6] = (part){&overrides->state, sizeof overrides->state};
    parts[7] = (part){overrides->items, trp_item_count(pose->asset) * sizeof(trp_override)};
    parts[8] = (part){overrides->baseline.joints, parts[0].size};
    parts[9] = (part){overrides->baseline.morphs, parts[1].size};
    size_t size = sizeof(header);
    for (uint32_t i = 0; i < PART_COUNT; i++)
        size += parts[i].size;
    return size;
}

size_t trp_pose_save(const trp_pose *pose, void *bytes, size_t capacity)
{
    part parts[PART_COUNT];
    const size_t size = pose ? list_parts((trp_pose *)pose, parts) : 0;
    if (!pose || !bytes || capacity < size)
        return size;
    uint8_t *const body = (uint8_t *)bytes + sizeof(header), *at = body;
    for (uint32_t i = 0; i < PART_COUNT; at += parts[i++].size) {
        if (parts[i].size != 0)
            memcpy(at, parts[i].bytes, parts[i].size);
    }
    memcpy(bytes, &(header){trp_crc32(body, size - sizeof(header)), VERSION}, sizeof(header));
    return size;
}

trp_status trp_pose_restore(trp_pose *pose, const void *bytes, size_t size, trp_error *err)
{
    if (!pose || !bytes)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the pose or the bytes are NULL");
    header head;
    if (size < sizeof head)
        return TRP_FAIL(err, TRP_ERR_TRUNCATED, "the saved pose ends early");
    memcpy(&head, bytes, sizeof head);
    const uint8_t *at = (const uint8_t *)bytes + sizeof head;
    part parts[PART_COUNT];
    const size_t own_size = list_parts(pose, parts);
    /* The caller may pass its whole buffer, as it may for an animator's snapshot. */
    const bool fits = size >= own_size && head.checksum == trp_crc32(at, own_size - sizeof head);
    if (!fits && head.checksum != trp_crc32(at, size - sizeof head))
        return TRP_FAIL(err, TRP_ERR_CORRUPT, "the saved pose is damaged");
    if (head.version != VERSION)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "the pose was saved by a newer Troupe");
    if (!fits)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the pose was saved from an asset with other joints, morphs or springs");
    for (uint32_t i = 0; i < PART_COUNT; at += parts[i++].size) {
        if (parts[i].size != 0)
            memcpy(parts[i].bytes, at, parts[i].size);
    }
    pose->overrides.animator = NULL;
    trp_pose_changed(pose);
    return TRP_OK;
}
