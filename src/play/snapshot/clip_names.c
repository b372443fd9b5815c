/* The part of a snapshot by which its clips are found again in an asset that numbers them differently. It has one
 * saved_clip for each clip that a layer can name, in the order of trp_layer_clips, and zeros for those not in use. */
#include "play/move/layer_clips.h"
#include "play/snapshot/fingerprint.h"
#include "play/snapshot/parts.h"

typedef struct saved_clip {
    uint32_t name; /* a hash, so that every snapshot has one size */
    float duration_s;
} saved_clip;

static size_t layer_size(const trp_animator *animator)
{
    return (animator->slot_count + TRP_CLIPS_BESIDE_SLOTS) * sizeof(saved_clip);
}

static size_t part_size(const trp_animator *animator)
{
    return animator->layer_count * layer_size(animator);
}

static uint32_t name_of(const trp_animator *animator, uint32_t clip)
{
    return trp_fingerprint_text(0, animator->clips[clip].info.name);
}

static void save(const trp_animator *animator, uint32_t character, uint8_t *bytes)
{
    for (uint32_t layer = 0; layer < animator->layer_count; layer++) {
        const trp_layer_clips clips = trp_layer_clips_at(animator, character * animator->layer_count + layer);
        saved_clip saved[TRP_MAX_LAYER_CLIPS] = {0};
        for (uint32_t i = 0; i < clips.count; i++) {
            const uint32_t clip = *clips.numbers[i];
            saved[i] = (saved_clip){name_of(animator, clip), (float)animator->clips[clip].info.duration_s};
        }
        memcpy(bytes + layer * layer_size(animator), saved, layer_size(animator));
    }
}

static saved_clip read_clip(const trp_animator *animator, trp_bytes bytes, uint32_t layer, uint32_t index)
{
    saved_clip saved;
    memcpy(&saved, bytes.data + layer * layer_size(animator) + index * sizeof saved, sizeof saved);
    return saved;
}

/* The old number is tried first: it is nearly always right, and tells apart two clips of one name. */
static uint32_t find_clip(const trp_animator *animator, uint32_t old_number, uint32_t name)
{
    if (old_number < animator->clip_count && name_of(animator, old_number) == name)
        return old_number;
    for (uint32_t clip = 0; clip < animator->clip_count; clip++) {
        if (name_of(animator, clip) == name)
            return clip;
    }
    return TRP_NONE;
}

static trp_status check(const trp_animator *animator, trp_bytes bytes, trp_saved_layer *layers, trp_error *err)
{
    if (bytes.size != part_size(animator))
        return TRP_FAIL(err, TRP_ERR_CORRUPT, "the snapshot is damaged: its list of clips has the wrong size");
    for (uint32_t layer = 0; layer < animator->layer_count; layer++) {
        const trp_layer_clips clips = trp_layer_clips_of(&layers[layer].record, &layers[layer].control);
        for (uint32_t i = 0; i < clips.count; i++) {
            const saved_clip saved = read_clip(animator, bytes, layer, i);
            if (!(saved.duration_s >= 0 && saved.duration_s <= TRP_MAX_CLIP_SECONDS))
                return TRP_FAIL(err, TRP_ERR_CORRUPT, "the snapshot is damaged: a clip has an impossible length");
            const uint32_t clip = find_clip(animator, *clips.numbers[i], saved.name);
            if (clip == TRP_NONE)
                return TRP_FAIL(err, TRP_ERR_ARGUMENT,
                                "the snapshot's layer %u plays a clip that this asset lacks: it was clip %u, of %g s",
                                layer, *clips.numbers[i], saved.duration_s);
            *clips.numbers[i] = (uint16_t)clip;
        }
    }
    return TRP_OK;
}

static void restore(trp_animator *animator, uint32_t character, trp_bytes bytes)
{
    for (uint32_t layer = 0; bytes.size != 0 && layer < animator->layer_count; layer++) {
        float durations_s[TRP_MAX_LAYER_CLIPS] = {0};
        for (uint32_t i = 0; i < animator->slot_count + TRP_CLIPS_BESIDE_SLOTS; i++)
            durations_s[i] = read_clip(animator, bytes, layer, i).duration_s;
        trp_layer_refit(animator, character, layer, durations_s);
    }
}

const trp_snapshot_part trp_clip_names_part = {"CLIP", part_size, save, check, restore, NULL};
