/* A snapshot is one character's whole playback as plain bytes: for save games, for rollback, and for moving a character
 * between two animators, such as the hero's on the CPU and the crowd's on the GPU. It holds no pointers and no date. */
#ifndef TROUPE_SNAPSHOT_H
#define TROUPE_SNAPSHOT_H

#include <troupe/animator.h>

/* The same for every character. It grows when a state machine adds parameters, with each modifier, and when a character
 * is first placed or steered. */
TRP_API size_t trp_animator_snapshot_size(const trp_animator *animator);

/* Writes trp_animator_snapshot_size bytes. They hold running inertial transitions only with TRP_ANIMATOR_LOCKSTEP.
 * Errors: TRP_ERR_ARGUMENT if capacity is less, unless it lacks only the room for the clips' names, which release 0.1
 *         did not save. */
TRP_API trp_status trp_animator_save(const trp_animator *animator, uint32_t character, void *bytes, size_t capacity,
                                     trp_error *err);

/* From here on, the same calls give this character the same poses, events and motion as the saved one, bit for bit.
 * Events and motion that it has not handed over are dropped. The animator must have the same layers, slots and
 * parameters as the one that saved, and the masks, blend spaces and machines in use must have the same handles. Clips
 * are found by name, so the asset may have gained some or changed their order, and one of a new length keeps its speed.
 * Errors: TRP_ERR_TRUNCATED or _CORRUPT for damaged bytes; TRP_ERR_ARGUMENT if the animators differ or a clip is gone;
 *         TRP_ERR_UNSUPPORTED for a newer Troupe's snapshot, or an inertial transition under a feed. */
TRP_API trp_status trp_animator_restore(trp_animator *animator, uint32_t character, const void *bytes, size_t size,
                                        trp_error *err);

#endif
