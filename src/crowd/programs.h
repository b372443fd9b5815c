/* The crowd's shaders. */
#ifndef TRP_CROWD_PROGRAMS_H
#define TRP_CROWD_PROGRAMS_H

#include "crowd/crowd_state.h"

/* Builds a program unless it has been built, and runs one that has. */
trp_status trp_crowd_build(trp_crowd *crowd, trp_crowd_program program, trp_error *err);
void trp_crowd_dispatch(trp_crowd *crowd, trp_crowd_program program, trp_gpu_job job, uint32_t threads,
                        uint32_t threads_per_group);

/* Without waiting for the last command, which must be a dispatch. Neither may use what the other writes. */
void trp_crowd_dispatch_beside(trp_crowd *crowd, trp_crowd_program program, trp_gpu_job job, uint32_t threads,
                               uint32_t threads_per_group);

/* With as many workgroups as the GPU has written at a word of the work buffer. */
void trp_crowd_dispatch_planned(trp_crowd *crowd, trp_crowd_program program, trp_gpu_job job, uint32_t word);

/* With TRP_PROGRAM_CLEAR, from an aligned byte on. It binds them in place of the pixels. */
void trp_clear_cells(trp_crowd *crowd, uint32_t buffer, uint64_t offset, uint32_t cells);

/* With TRP_PROGRAM_COPY, since on an H200 the driver's copy took twenty times as long. It binds the two ranges. */
void trp_crowd_copy(trp_crowd *crowd, trp_gpu_range from, trp_gpu_range to, bool is_beside);

/* Once the crowd has another model: drops its programs, unless they would be built the same. */
void trp_crowd_forget_programs(trp_crowd *crowd, const trp_crowd_model *old);

/* So that they are built again, for other extras or a skeleton of another size. */
void trp_crowd_drop_posing_programs(trp_crowd *crowd);
void trp_crowd_drop_previous_programs(trp_crowd *crowd); /* which pose the previous frame */

#endif
