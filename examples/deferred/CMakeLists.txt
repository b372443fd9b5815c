troupe_example(deferred display.c main.c renderer.c)
target_link_libraries(deferred PRIVATE example_common tool_output vulkan_support PkgConfig::SDL2)
foreach(shader screen.vert scenery.frag crowd.frag lighting.frag taa.frag)
    troupe_embed_spirv(deferred ${shader} ${CMAKE_CURRENT_SOURCE_DIR}/${shader} frame.glsl gbuffer.glsl
        ${PROJECT_SOURCE_DIR}/shaders/include/trp_surfaces.glsl)
endforeach()
