add_library(headless STATIC headless.c program.c)
troupe_configure(headless)
target_include_directories(headless PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(headless PUBLIC failure troupe_gl OpenGL::OpenGL PRIVATE OpenGL::EGL)

# troupe_embed_shaders(TARGET [FOLDER PATH] FILE...) gives the target each file as an array, such as sky_frag and
# sky_frag_size.
function(troupe_embed_shaders target)
    cmake_parse_arguments(ARG "" FOLDER "" ${ARGN})
    if(NOT ARG_FOLDER)
        set(ARG_FOLDER ${CMAKE_CURRENT_SOURCE_DIR})
    endif()
    foreach(shader ${ARG_UNPARSED_ARGUMENTS})
        string(MAKE_C_IDENTIFIER ${shader} name)
        add_custom_command(
            OUTPUT ${name}.c
            COMMAND ${CMAKE_COMMAND} -DINPUT=${ARG_FOLDER}/${shader} -DOUTPUT=${name}.c -DNAME=${name}
                    -P ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake
            DEPENDS ${ARG_FOLDER}/${shader} ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake)
        target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
    endforeach()
endfunction()

add_subdirectory(gbuffer)
