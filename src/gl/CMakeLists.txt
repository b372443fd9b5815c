troupe_backend(gl ${troupe_shaders})
target_include_directories(troupe_gl SYSTEM PRIVATE ${GLCOREARB_INCLUDE_DIR})
target_sources(troupe_gl PRIVATE
    commands.c
    context.c
    host.c
    program.c
    resources.c
    staging.c
    state.c)
