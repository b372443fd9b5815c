/* Choosing a sprite's frame. It is all whole ticks, so a shader that follows the same steps finds the same frame:
 *
 *   travel   = floor(max(now - anchor, 0) * |speed| / 2^24), or 0 when paused
 *   position = position + travel, or - travel at a negative speed; held to [0, length - 1] if there is a length
 *   period   = duration; for a ping-pong of two keys or more, 2 * duration - first key - last key
 *   time     = position modulo period, never negative
 *   time     = 2 * duration - turn - 1 - time, if time >= duration; `turn` is the last key (reversed: the first)
 *   time     = duration - 1 - time, if reversed
 *   key      = the last one whose start <= time */
#include <math.h>

#include "asset/sprites.h"
#include "base/desc.h"
#include "sprite/span.h"

enum {
    SPEED_BITS = 24,
    MAX_SPEED = 127,
    BATCH_SIZE = 256,
    KNOWN_FLAGS = TRP_SPRITE_REVERSE | TRP_SPRITE_PAUSED | TRP_SPRITE_SET_MODE | TRP_SPRITE_CONTINUE,
    STARTED = 0x80, /* in a playback's flags: it is not just a zeroed one, whose clip is 0 too */

    /* A player's state is these, and the events that wait for the next advance. */
    PENDING_EVENTS = 0x0F,
    RETURNING = 0x10, /* a ping-pong is on its way back */
    MID_CLIP = 0x20   /* a key is shown, and it is not held at an end */
};

/* Endless playback stops here, two centuries on, so that no sum overflows. */
#define FARTHEST (INT64_C(1) << 62)

_Static_assert(sizeof(trp_sprite_playback) == 32 && sizeof(trp_sprite_player) == 56, "the layouts are frozen");

/* One tick past either end of a playback stands for "ended". */
static trp_ticks hold(const trp_sprite_playback *playback, trp_ticks position)
{
    const trp_ticks lowest = playback->length ? -1 : -FARTHEST;
    const trp_ticks highest = playback->length ? playback->length : FARTHEST;
    return TRP_MAX(lowest, TRP_MIN(position, highest));
}

static TRP_FORCE_INLINE trp_ticks unheld_position(const trp_sprite_playback *playback, trp_ticks now)
{
    const bool waits = now < playback->anchor || (playback->flags & TRP_SPRITE_PAUSED);
    const uint64_t elapsed = waits ? 0 : (uint64_t)now - (uint64_t)playback->anchor;
    const uint64_t speed = (uint64_t)(playback->speed < 0 ? -(int64_t)playback->speed : playback->speed);
    const uint64_t travel = (elapsed >> SPEED_BITS) * speed + ((elapsed % (1U << SPEED_BITS) * speed) >> SPEED_BITS);
    return (trp_ticks)((uint64_t)playback->position + (playback->speed < 0 ? 0 - travel : travel));
}

static trp_ticks position_at(const trp_sprite_playback *playback, trp_ticks now)
{
    return hold(playback, unheld_position(playback, now));
}

static trp_ticks period_of(const trp_sprite_clip *clip, trp_play_mode mode)
{
    if (mode != TRP_PLAY_PING_PONG || clip->key_count == 1)
        return clip->duration;
    return 2 * clip->duration - clip->keys[0].duration - clip->keys[clip->key_count - 1].duration;
}

/* The key at which a ping-pong first turns round. */
static trp_ticks turn_duration(const trp_sprite_clip *clip, uint8_t flags)
{
    return clip->keys[flags & TRP_SPRITE_REVERSE ? 0 : clip->key_count - 1].duration;
}

static trp_ticks length_of(const trp_sprite_clip *clip, trp_play_mode mode, uint8_t flags, uint32_t passes)
{
    if (passes == 0)
        return mode == TRP_PLAY_CLAMP ? clip->duration : 0;
    if (mode != TRP_PLAY_PING_PONG || clip->key_count == 1)
        return clip->duration * passes;
    /* Each pass after the first leaves out the key that it turns on. */
    const trp_ticks way_back = passes % 2 == 0 ? clip->duration - turn_duration(clip, flags) : 0;
    return clip->duration + (passes - 1) / 2 * period_of(clip, mode) + way_back;
}

static uint32_t key_at(const trp_sprite_clip *clip, trp_ticks time)
{
    uint32_t key = 0;
    for (uint32_t span = clip->key_count; span > 1; span -= span / 2)
        key += clip->keys[key + span / 2].start <= time ? span / 2 : 0;
    return key;
}

/* Shows the key at a held position, and gives the events on the way there from what was shown before. */
static trp_sprite_events show(const trp_asset *asset, trp_sprite_player *player, trp_ticks position)
{
    const trp_sprite_playback *playback = &player->playback;
    if (!asset || playback->clip >= asset->info.sprite_clip_count) {
        player->frame = TRP_NONE;
        return 0;
    }
    const trp_sprite_clip *clip = &asset->sprite_clips[playback->clip];
    trp_ticks inside = position, before = player->shown_from;
    if (playback->length) {
        inside = TRP_MAX(0, TRP_MIN(inside, playback->length - 1));
        before = TRP_MAX(0, TRP_MIN(before, playback->length - 1));
    }

    const trp_ticks period = period_of(clip, playback->mode);
    const trp_ticks remainder = inside % period;
    const trp_ticks in_period = remainder < 0 ? remainder + period : remainder;
    const bool returning = in_period >= clip->duration, reversed = playback->flags & TRP_SPRITE_REVERSE;
    trp_ticks time = returning ? 2 * clip->duration - turn_duration(clip, playback->flags) - 1 - in_period : in_period;
    time = reversed ? clip->duration - 1 - time : time;

    player->key = (uint16_t)key_at(clip, time);
    const trp_sprite_key *key = &clip->keys[player->key];
    const trp_ticks from = inside - (returning != reversed ? key->start + key->duration - 1 - time : time - key->start);
    const bool ended = inside != position;
    player->frame = key->frame;
    player->state = (uint8_t)((returning ? RETURNING : 0) | (ended ? 0 : MID_CLIP));
    player->shown_from = !ended ? from : position < 0 ? INT64_MIN : position;
    player->shown_until = !ended ? from + key->duration : position < 0 ? 0 : INT64_MAX;

    const bool same_key = (uint64_t)before - (uint64_t)from < (uint64_t)key->duration;
    const bool same_period = (uint64_t)before - (uint64_t)(inside - in_period) < (uint64_t)period;
    return (trp_sprite_events)((same_key ? 0 : TRP_SPRITE_EVENT_FRAME) | (same_period ? 0 : TRP_SPRITE_EVENT_LOOP) |
                               (ended ? TRP_SPRITE_EVENT_END : 0));
}

trp_ticks trp_sprite_span(const trp_sprite_clip *clip)
{
    const trp_ticks length = length_of(clip, clip->mode, 0, clip->repeat_count);
    return length ? length : period_of(clip, clip->mode);
}

uint32_t trp_sprite_key_in_span(const trp_asset *asset, uint32_t clip, trp_ticks position, trp_ticks *until)
{
    trp_sprite_player player = {.playback = {.clip = (uint16_t)clip, .mode = (uint8_t)asset->sprite_clips[clip].mode}};
    show(asset, &player, position);
    *until = player.shown_until;
    return player.key;
}

/* Nearly every change is to the key that follows, which takes no division and no search. Players differ at random in
 * each of the choices here, so they are made with arithmetic. False, with nothing changed, for any other change. */
static TRP_FORCE_INLINE bool show_next(const trp_sprite_clip *clip, trp_sprite_player *player, trp_ticks position)
{
    const trp_sprite_playback *playback = &player->playback;
    const uint32_t last = clip->key_count - 1;
    const uint32_t reversed = (playback->flags & TRP_SPRITE_REVERSE) != 0, returning = (player->state & RETURNING) != 0;
    const uint32_t ping_pong = playback->mode == TRP_PLAY_PING_PONG;

    /* A step counts the keys shown within one period. */
    const uint32_t step = player->key + (reversed ^ returning) * (last - 2U * player->key) + returning * last;
    const uint32_t last_step = last + ping_pong * (last - (last != 0));
    const uint32_t loops = step >= last_step, next_step = (step + 1) & (loops - 1);
    const uint32_t next_returning = next_step > last, along = next_step - next_returning * last;
    const uint32_t next_key = along + (reversed ^ next_returning) * (last - 2 * along);

    const trp_sprite_key *key = &clip->keys[next_key];
    const uint64_t into_key = (uint64_t)position - (uint64_t)player->shown_until;
    const trp_ticks end = playback->length + (playback->length == 0) * FARTHEST;
    if (into_key >= (uint64_t)key->duration || position >= end || !(player->state & MID_CLIP))
        return false;
    player->shown_from = player->shown_until;
    player->shown_until = (trp_ticks)((uint64_t)player->shown_until + (uint64_t)key->duration);
    player->frame = key->frame;
    player->key = (uint16_t)next_key;
    player->state = (uint8_t)(MID_CLIP | next_returning * RETURNING);
    player->events |= (trp_sprite_events)(TRP_SPRITE_EVENT_FRAME | loops * TRP_SPRITE_EVENT_LOOP);
    return true;
}

static bool is_shown(const trp_sprite_player *player, trp_ticks position)
{
    const uint64_t from = (uint64_t)player->shown_from;
    return (uint64_t)position - from < (uint64_t)player->shown_until - from;
}

static void deliver_pending(trp_sprite_player *player)
{
    player->events = player->state & PENDING_EVENTS;
    player->state &= (uint8_t)~PENDING_EVENTS;
}

static void advance_batch(const trp_asset *asset, trp_sprite_player *players, size_t count, trp_ticks now)
{
    /* Which players change frame is as good as random, so they are listed without a branch and then dealt with. */
    trp_sprite_player *changing[BATCH_SIZE];
    trp_ticks positions[BATCH_SIZE];
    size_t changing_count = 0;
    for (size_t i = 0; i < count; i++) {
        const trp_ticks position = unheld_position(&players[i].playback, now);
        changing[changing_count] = &players[i];
        positions[changing_count] = position;
        changing_count += !is_shown(&players[i], position);
        deliver_pending(&players[i]);
    }

    const uint32_t clip_count = asset ? asset->info.sprite_clip_count : 0;
    for (size_t i = 0; i < changing_count; i++) {
        trp_sprite_player *player = changing[i];
        const uint32_t clip = player->playback.clip;
        if (clip >= clip_count || !show_next(&asset->sprite_clips[clip], player, positions[i]))
            player->events |= show(asset, player, hold(&player->playback, positions[i]));
    }
}

void trp_sprite_advance(const trp_asset *asset, trp_sprite_player *players, size_t count, trp_ticks now)
{
    for (size_t first = 0; players && first < count; first += BATCH_SIZE)
        advance_batch(asset, players + first, TRP_MIN(count - first, BATCH_SIZE), now);
}

bool trp_sprite_step(const trp_asset *asset, trp_sprite_player *player, trp_ticks now)
{
    if (!player)
        return false;
    deliver_pending(player);
    const trp_ticks position = position_at(&player->playback, now);
    /* Turning back from an end shows the same key again, which is no event. */
    while (!player->events && !is_shown(player, position)) {
        const trp_ticks next = position < player->shown_from ? player->shown_from - 1 : player->shown_until;
        player->events = show(asset, player, hold(&player->playback, next));
        if (player->frame == TRP_NONE)
            break;
    }
    return player->events != 0;
}

static trp_status fixed_speed(float speed, int32_t *fixed, trp_error *err)
{
    if (!(fabsf(speed) <= MAX_SPEED))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a sprite's speed is from -%d to %d", MAX_SPEED, MAX_SPEED);
    *fixed = (int32_t)lroundf(speed * (float)(1 << SPEED_BITS));
    return TRP_OK;
}

static void jump(const trp_asset *asset, trp_sprite_player *player, trp_ticks position, trp_ticks now)
{
    /* Only the end that it plays towards ends it. Beyond the other it has yet to start. */
    const trp_ticks length = player->playback.length;
    if (length)
        position = player->playback.speed < 0 ? TRP_MIN(position, length - 1) : TRP_MAX(position, 0);
    player->playback.anchor = now;
    player->playback.position = hold(&player->playback, position);
    const trp_sprite_events passed = show(asset, player, player->playback.position);
    player->state |= (uint8_t)(TRP_SPRITE_EVENT_FRAME | (passed & TRP_SPRITE_EVENT_END));
}

static trp_status check_clip(const trp_asset *asset, uint32_t clip, trp_error *err)
{
    return trp_asset_sprite_clip(asset, clip) ? TRP_OK
                                              : TRP_FAIL(err, TRP_ERR_ARGUMENT, "there is no sprite clip %u", clip);
}

trp_status trp_sprite_play(const trp_asset *asset, trp_sprite_player *player, const trp_sprite_play_desc *desc,
                           trp_ticks now, trp_error *err)
{
    if (!player)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "player is NULL");
    trp_sprite_play_desc given;
    TRP_TRY(TRP_DESC_COPY(trp_sprite_play_desc, &given, desc, err));
    TRP_TRY(check_clip(asset, given.clip, err));
    if (!isfinite(given.start_s))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "start_s is not finite");
    if (given.flags & ~(uint32_t)KNOWN_FLAGS)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "unknown sprite flags 0x%x", given.flags & ~(uint32_t)KNOWN_FLAGS);

    /* Only a loop without repeats needs the flag to tell it from a descriptor that says nothing. */
    const trp_sprite_clip *clip = &asset->sprite_clips[given.clip];
    const bool sets_mode = (given.flags & TRP_SPRITE_SET_MODE) || given.mode != TRP_PLAY_LOOP;
    const trp_play_mode mode = sets_mode ? given.mode : clip->mode;
    const uint32_t passes = sets_mode || given.repeat_count ? given.repeat_count : clip->repeat_count;
    TRP_TRY(trp_sprite_check_mode(mode, passes, TRP_ERR_ARGUMENT, err));

    trp_sprite_playback playback = {.clip = (uint16_t)given.clip,
                                    .mode = (uint8_t)mode,
                                    .flags =
                                        (uint8_t)(STARTED | (given.flags & (TRP_SPRITE_REVERSE | TRP_SPRITE_PAUSED)))};
    playback.length = length_of(clip, mode, playback.flags, passes);
    TRP_TRY(fixed_speed(given.speed != 0 ? given.speed : 1, &playback.speed, err));

    if ((given.flags & TRP_SPRITE_CONTINUE) && (player->playback.flags & STARTED) &&
        player->playback.clip == given.clip)
        return TRP_OK;

    const trp_ticks skipped = trp_ticks_from_seconds(given.start_s);
    const trp_ticks last = (playback.length ? playback.length : clip->duration) - 1;
    *player = (trp_sprite_player){.playback = playback};
    jump(asset, player, playback.speed < 0 ? last - skipped : skipped, now);
    return TRP_OK;
}

trp_status trp_sprite_seek(const trp_asset *asset, trp_sprite_player *player, trp_ticks position, trp_ticks now,
                           trp_error *err)
{
    if (!player)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "player is NULL");
    TRP_TRY(check_clip(asset, player->playback.clip, err));
    jump(asset, player, position, now);
    return TRP_OK;
}

static void move_anchor(trp_sprite_playback *playback, trp_ticks now)
{
    playback->position = position_at(playback, now);
    playback->anchor = TRP_MAX(playback->anchor, now);
}

trp_status trp_sprite_set_speed(trp_sprite_player *player, float speed, trp_ticks now, trp_error *err)
{
    if (!player)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "player is NULL");
    int32_t fixed;
    TRP_TRY(fixed_speed(speed, &fixed, err));
    /* Moving the anchor drops a fraction of a tick, which must not add up when a game sets it every frame. */
    if (fixed != player->playback.speed) {
        move_anchor(&player->playback, now);
        player->playback.speed = fixed;
    }
    return TRP_OK;
}

void trp_sprite_set_paused(trp_sprite_player *player, bool paused, trp_ticks now)
{
    if (player && paused != ((player->playback.flags & TRP_SPRITE_PAUSED) != 0)) {
        move_anchor(&player->playback, now);
        player->playback.flags ^= TRP_SPRITE_PAUSED;
    }
}

trp_ticks trp_sprite_position(const trp_sprite_player *player, trp_ticks now)
{
    if (!player)
        return 0;
    const trp_ticks position = position_at(&player->playback, now);
    return player->playback.length ? TRP_MAX(position, 0) : position;
}

bool trp_sprite_has_ended(const trp_sprite_player *player, trp_ticks now)
{
    if (!player)
        return false;
    const trp_ticks position = position_at(&player->playback, now);
    return player->playback.length && (position < 0 || position == player->playback.length);
}
