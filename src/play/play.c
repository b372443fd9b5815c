/* The calls that say what a layer plays. */
#include "base/desc.h"
#include "play/play_fast_path.h"
#include "play/start.h"

enum {
    PREFETCH_DISTANCE = 16
};

/* A descriptor of today's size is read where it is, and any other from a copy. */
static trp_status read_desc(const trp_play_desc **desc, trp_play_desc *copy, trp_error *err)
{
    if (*desc && (*desc)->struct_size == sizeof *copy)
        return TRP_OK;
    TRP_TRY(TRP_DESC_COPY(trp_play_desc, copy, *desc, err));
    *desc = copy;
    return TRP_OK;
}

typedef struct checked_play {
    trp_request request;
    uint32_t layer;
} checked_play;

static trp_status check_play(trp_animator *animator, uint32_t character, const trp_play_desc *desc, checked_play *play,
                             trp_error *err)
{
    trp_play_desc copy;
    TRP_TRY(read_desc(&desc, &copy, err));
    TRP_TRY(trp_check_layer(animator, character, desc->layer, err));
    TRP_TRY(trp_check_inertial(animator, desc->flags & TRP_PLAY_INERTIAL, err));
    play->layer = desc->layer;
    TRP_TRY(trp_request_make(animator, desc, &play->request, err));
    const bool cuts = desc->flags & TRP_PLAY_INERTIAL;
    return cuts ? trp_undo_reserve(animator, animator->storage.shape.capacity, true, err) : TRP_OK;
}

static TRP_NO_INLINE trp_status play_in_full(trp_animator *animator, uint32_t character, const trp_play_desc *desc,
                                             trp_error *err)
{
    checked_play play;
    TRP_TRY(check_play(animator, character, desc, &play, err));
    const trp_layer layer = trp_layer_open(animator, character, play.layer);
    trp_layer_clear(&layer, TRP_CONTROL_MACHINE);
    if ((play.request.flags & (TRP_PLAY_CUT | TRP_PLAY_INERTIAL)) == TRP_PLAY_CUT)
        trp_undo_note_jump(animator, character);
    trp_layer_start(&layer, &play.request);
    trp_layer_close(&layer);
    return TRP_OK;
}

trp_status trp_animator_play(trp_animator *animator, uint32_t character, const trp_play_desc *desc, trp_error *err)
{
    if (animator && desc && trp_is_plain_play(animator, character, desc) && trp_play_plainly(animator, character, desc))
        return TRP_OK;
    return play_in_full(animator, character, desc, err);
}

/* The caller's array has the caller's stride. */
static const trp_play_desc *desc_at(const trp_play_desc *descs, uint32_t index)
{
    return (const trp_play_desc *)((const uint8_t *)descs + (size_t)index * descs->struct_size);
}

static TRP_FORCE_INLINE bool is_plain(const trp_animator *animator, uint32_t character, const trp_play_desc *desc)
{
    return trp_is_plain_play(animator, character, desc) && !trp_is_removed(animator, character);
}

static bool are_all_plain(const trp_animator *animator, const uint32_t *characters, const trp_play_desc *descs,
                          uint32_t count)
{
    /* The first desc of another size ends the loop, before its stride could matter. */
    for (uint32_t i = 0; i < count; i++) {
        if (!is_plain(animator, characters[i], &descs[i]))
            return false;
    }
    return true;
}

static trp_status check_batch(trp_animator *animator, const uint32_t *characters, const trp_play_desc *descs,
                              uint32_t count, trp_error *err)
{
    for (uint32_t i = 0; i < count; i++) {
        if (desc_at(descs, i)->struct_size != descs->struct_size)
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "play %u: its struct_size is not that of the first", i);
        if (is_plain(animator, characters[i], desc_at(descs, i)))
            continue;
        checked_play play;
        const trp_status status = check_play(animator, characters[i], desc_at(descs, i), &play, err);
        if (status != TRP_OK) {
            trp_error_prefix(err, "play %u", i);
            return status;
        }
    }
    return TRP_OK;
}

static TRP_FORCE_INLINE void prefetch_layer(const trp_animator *animator, uint32_t character, uint32_t layer)
{
    const trp_layer_record *record = trp_record_at(animator, character * animator->layer_count + layer);
    TRP_PREFETCH(record);
    TRP_PREFETCH(trp_slots_of(record) + 1);
}

static TRP_NO_INLINE trp_status play_plain_batch(trp_animator *animator, const uint32_t *characters,
                                                 const trp_play_desc *descs, uint32_t count, trp_error *err)
{
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_DISTANCE < count)
            prefetch_layer(animator, characters[i + PREFETCH_DISTANCE], descs[i + PREFETCH_DISTANCE].layer);
        if (!trp_play_plainly(animator, characters[i], &descs[i]))
            TRP_TRY(play_in_full(animator, characters[i], &descs[i], err));
    }
    return TRP_OK;
}

trp_status trp_animator_play_many(trp_animator *animator, const uint32_t *characters, const trp_play_desc *descs,
                                  uint32_t count, trp_error *err)
{
    if (!animator || (count && (!characters || !descs)))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the animator, characters or descs is NULL");
    /* An older program's descs are shorter, but each has its layer. */
    if (count && (descs->struct_size <= offsetof(trp_play_desc, layer) || descs->struct_size % sizeof(uint32_t)))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "set struct_size to sizeof(trp_play_desc)");

    /* All are checked before any is played, so that a failure changes nothing. */
    if (are_all_plain(animator, characters, descs, count))
        return play_plain_batch(animator, characters, descs, count, err);
    TRP_TRY(check_batch(animator, characters, descs, count, err));
    for (uint32_t i = 0; i < count; i++) {
        if (count - i > PREFETCH_DISTANCE)
            prefetch_layer(animator, characters[i + PREFETCH_DISTANCE], desc_at(descs, i + PREFETCH_DISTANCE)->layer);
        TRP_TRY(trp_animator_play(animator, characters[i], desc_at(descs, i), err));
    }
    return TRP_OK;
}

trp_status trp_animator_stop(trp_animator *animator, uint32_t character, uint32_t layer, float fade_s, trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, layer, err));
    TRP_TRY(trp_check_seconds(fade_s, "fade_s", err));
    const trp_layer opened = trp_layer_open(animator, character, layer);
    trp_layer_clear(&opened, TRP_CONTROL_MACHINE);
    if (fade_s == 0)
        trp_undo_note_jump(animator, character);
    trp_layer_stop(&opened, fade_s);
    trp_layer_close(&opened);
    return TRP_OK;
}
