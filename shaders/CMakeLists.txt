# The includes for other people's renderers, as they are installed. troupe_gl embeds its own shaders.
set(names trp_character trp_character_2 trp_flipbook trp_skin trp_sprites trp_surfaces)
set(output ${PROJECT_BINARY_DIR}/shader-includes)
set(script ${PROJECT_SOURCE_DIR}/cmake/PortableShaders.cmake)
set(header ${PROJECT_SOURCE_DIR}/include/troupe/buffers.h)

file(STRINGS ${header} layout REGEX "^#define TRP_BUFFER_LAYOUT ")
string(REGEX MATCH "[0-9]+$" layout "${layout}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})

file(GLOB sources CONFIGURE_DEPENDS include/*.glsl)
set(written "")
foreach(name IN LISTS names)
    list(APPEND written ${output}/${name}.glsl ${output}/${name}.hlsl)
endforeach()
add_custom_command(OUTPUT ${written}
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/include -DOUTPUT=${output} "-DNAMES=${names}"
            -DLAYOUT=${layout} -P ${script}
    DEPENDS ${sources} ${script}
    COMMENT "Writing the GLSL and HLSL includes"
    VERBATIM)
add_custom_target(troupe_shader_includes ALL DEPENDS ${written})
set(troupe_SHADER_DIR ${output} CACHE INTERNAL "Troupe's GLSL and HLSL includes")
