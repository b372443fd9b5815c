/* The crowd's shaders.
 * These change OpenGL state, and are called between trp_gl_save_state and trp_gl_restore_state. */
#ifndef TRP_GL_CROWD_PROGRAMS_H
#define TRP_GL_CROWD_PROGRAMS_H

#include "gl/crowd/crowd_state.h"

/* Builds a program unless it has been built, and runs one that has. */
trp_status trp_crowd_build(trp_crowd *crowd, trp_crowd_program program, trp_error *err);
void trp_crowd_use(const trp_crowd *crowd, trp_crowd_program program, trp_cell job);
void trp_crowd_dispatch(trp_crowd *crowd, uint32_t threads, uint32_t threads_per_group);

/* Once the crowd has another model: drops its programs, unless they would be built the same. */
void trp_crowd_forget_programs(trp_crowd *crowd, const trp_crowd_model *old);

/* So that they are built again, for other extras or a skeleton of another size. */
void trp_crowd_drop_posing_programs(trp_crowd *crowd);

#endif
