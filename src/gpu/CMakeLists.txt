# Crowds and sprite batches with no graphics API. Each back end's library holds a copy, and needs no other.
add_library(troupe_gpu OBJECT camera.c device.c resources.c texture.c)
troupe_configure(troupe_gpu)
set_target_properties(troupe_gpu PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
target_include_directories(troupe_gpu PRIVATE
    ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/shaders)

file(GLOB_RECURSE troupe_shaders CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/shaders/*.glsl ${PROJECT_SOURCE_DIR}/shaders/*.comp
    ${PROJECT_SOURCE_DIR}/shaders/*.vert ${PROJECT_SOURCE_DIR}/shaders/*.frag ${PROJECT_SOURCE_DIR}/shaders/*.h)
set(troupe_shaders ${troupe_shaders} PARENT_SCOPE)

# troupe_backend(NAME FILE...) starts a back end's library, with the files in its table trp_NAME_shaders.
function(troupe_backend name)
    set(embed ${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake)
    add_custom_command(OUTPUT shader_files.c
        COMMAND ${CMAKE_COMMAND} "-DSHADERS=${ARGN}" -DTABLE=trp_${name}_shaders -DOUTPUT=shader_files.c -P ${embed}
        DEPENDS ${ARGN} ${embed}
        COMMENT "Embedding troupe_${name}'s shaders"
        VERBATIM)
    troupe_library(troupe_${name})
    target_link_libraries(troupe_${name} PUBLIC troupe)
    target_include_directories(troupe_${name} PRIVATE ${PROJECT_SOURCE_DIR}/shaders)
    target_sources(troupe_${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shader_files.c $<TARGET_OBJECTS:troupe_gpu>)
endfunction()
