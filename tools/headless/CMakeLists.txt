add_library(headless STATIC graphics.c headless.c opengl_graphics.c program.c)
troupe_configure(headless)
target_include_directories(headless PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(headless PUBLIC failure troupe_gl OpenGL::OpenGL PRIVATE OpenGL::EGL)
if(TROUPE_BUILD_VK)
    find_package(Vulkan REQUIRED)
    target_sources(headless PRIVATE vulkan/device.c vulkan/host.c vulkan/resources.c vulkan/scenery.c)
    target_link_libraries(headless PUBLIC troupe_vk Vulkan::Vulkan)
else()
    target_sources(headless PRIVATE vulkan/absent.c)
endif()

function(troupe_embed_file target name path)
    add_custom_command(
        OUTPUT ${name}.c
        COMMAND ${CMAKE_COMMAND} -DINPUT=${path} -DOUTPUT=${name}.c -DNAME=${name}
                -P ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake
        DEPENDS ${path} ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake)
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
endfunction()

# troupe_embed_shaders(TARGET [FOLDER PATH] FILE...) gives the target each file as an array, such as sky_frag and
# sky_frag_size.
function(troupe_embed_shaders target)
    cmake_parse_arguments(ARG "" FOLDER "" ${ARGN})
    if(NOT ARG_FOLDER)
        set(ARG_FOLDER ${CMAKE_CURRENT_SOURCE_DIR})
    endif()
    foreach(shader ${ARG_UNPARSED_ARGUMENTS})
        string(MAKE_C_IDENTIFIER ${shader} name)
        troupe_embed_file(${target} ${name} ${ARG_FOLDER}/${shader})
    endforeach()
endfunction()

# troupe_embed_painter(TARGET NAME) does that for NAME.vert and NAME.frag, and for their SPIR-V as in sky_frag_spv.
# Without Vulkan, nothing reads those, and they hold the text again.
function(troupe_embed_painter target painter)
    foreach(shader ${painter}.vert ${painter}.frag)
        troupe_embed_shaders(${target} ${shader})
        string(MAKE_C_IDENTIFIER ${shader}_spv name)
        set(module ${CMAKE_CURRENT_SOURCE_DIR}/${shader})
        if(TROUPE_BUILD_VK)
            add_custom_command(OUTPUT ${name}.spv COMMAND ${GLSLANG_VALIDATOR} --quiet -V ${module} -o ${name}.spv DEPENDS ${module})
            set(module ${CMAKE_CURRENT_BINARY_DIR}/${name}.spv)
        endif()
        troupe_embed_file(${target} ${name} ${module})
    endforeach()
endfunction()

add_subdirectory(gbuffer)
