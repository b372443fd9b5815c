add_library(headless STATIC graphics.c headless.c opengl_graphics.c program.c)
troupe_configure(headless)
target_include_directories(headless PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(headless PUBLIC failure troupe_gl OpenGL::OpenGL PRIVATE OpenGL::EGL)
if(TROUPE_BUILD_VK)
    find_package(Vulkan REQUIRED)
    add_library(vulkan_support STATIC vulkan/device.c vulkan/pipeline.c vulkan/resources.c vulkan/screen.c)
    troupe_configure(vulkan_support)
    target_include_directories(vulkan_support PUBLIC ${PROJECT_SOURCE_DIR}/tools)
    target_link_libraries(vulkan_support PUBLIC failure troupe_vk Vulkan::Vulkan)
    target_sources(headless PRIVATE vulkan/host.c vulkan/scenery.c)
    target_link_libraries(headless PUBLIC vulkan_support)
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

# troupe_embed_shaders(TARGET FILE...) gives the target each file as an array, such as sky_frag and sky_frag_size.
function(troupe_embed_shaders target)
    foreach(shader ${ARGN})
        string(MAKE_C_IDENTIFIER ${shader} name)
        troupe_embed_file(${target} ${name} ${CMAKE_CURRENT_SOURCE_DIR}/${shader})
    endforeach()
endfunction()

# troupe_embed_spirv(TARGET FILE PATH [INCLUDED...]) gives it the SPIR-V of the shader at PATH, as in sky_frag_spv.
function(troupe_embed_spirv target shader path)
    string(MAKE_C_IDENTIFIER ${shader}_spv name)
    add_custom_command(OUTPUT ${name}.spv
        COMMAND ${GLSLANG_VALIDATOR} --quiet -V -I${PROJECT_SOURCE_DIR}/shaders/include ${path} -o ${name}.spv
        DEPENDS ${path} ${ARGN})
    troupe_embed_file(${target} ${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.spv)
endfunction()

# troupe_embed_painter(TARGET NAME) does both for NAME.vert and NAME.frag.
# Without Vulkan, nothing reads the SPIR-V, whose arrays hold the text again.
function(troupe_embed_painter target painter)
    foreach(shader ${painter}.vert ${painter}.frag)
        troupe_embed_shaders(${target} ${shader})
        if(TROUPE_BUILD_VK)
            troupe_embed_spirv(${target} ${shader} ${CMAKE_CURRENT_SOURCE_DIR}/${shader})
        else()
            string(MAKE_C_IDENTIFIER ${shader}_spv name)
            troupe_embed_file(${target} ${name} ${CMAKE_CURRENT_SOURCE_DIR}/${shader})
        endif()
    endforeach()
endfunction()

add_subdirectory(gbuffer)
