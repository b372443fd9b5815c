file(GLOB_RECURSE shaders CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/shaders/*.glsl ${PROJECT_SOURCE_DIR}/shaders/*.comp
    ${PROJECT_SOURCE_DIR}/shaders/*.vert ${PROJECT_SOURCE_DIR}/shaders/*.frag ${PROJECT_SOURCE_DIR}/shaders/*.h)
set(embed ${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake)
add_custom_command(OUTPUT shader_files.c
    COMMAND ${CMAKE_COMMAND} "-DSHADERS=${shaders}" -DOUTPUT=shader_files.c -P ${embed}
    DEPENDS ${shaders} ${embed}
    COMMENT "Embedding shaders"
    VERBATIM)

troupe_library(troupe_gl)
target_link_libraries(troupe_gl PUBLIC troupe)
target_include_directories(troupe_gl SYSTEM PRIVATE ${GLCOREARB_INCLUDE_DIR})
target_include_directories(troupe_gl PRIVATE ${PROJECT_SOURCE_DIR}/shaders)
target_sources(troupe_gl PRIVATE
    ${CMAKE_CURRENT_BINARY_DIR}/shader_files.c
    camera.c
    context.c
    program.c
    resources.c
    state.c
    texture.c
    crowd/crowd.c
    crowd/crowd_state.c
    crowd/dirty_array.c
    crowd/draw.c
    crowd/frame.c
    crowd/lighting.c
    crowd/model/bounds.c
    crowd/model/joint_order.c
    crowd/model/materials.c
    crowd/model/model.c
    crowd/model/model_builder.c
    crowd/model/triangles.c
    crowd/model/vertices.c
    crowd/movement.c
    crowd/model/winding.c
    crowd/prepare.c
    crowd/programs.c
    crowd/read_back.c
    crowd/shared/clip_pool.c
    crowd/shared/shared.c
    crowd/shared/staging.c
    crowd/shared/texture_cache.c
    crowd/set_asset.c
    crowd/stats.c
    crowd/timer.c
    crowd/upload.c
    crowd/view_passes.c
    crowd/views.c
    crowd/extras/extras.c
    crowd/extras/riders.c
    crowd/extras/rule_table.c
    crowd/extras/shown_poses.c
    sprites/atlas.c
    sprites/batch.c
    sprites/draw.c
    sprites/order.c)
