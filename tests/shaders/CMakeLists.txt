# The installed HLSL goes through glslang to SPIR-V, and from there back to GLSL, which Mesa can run.
find_program(GLSLANG glslangValidator)
find_program(SPIRV_CROSS spirv-cross)
if(NOT GLSLANG OR NOT SPIRV_CROSS)
    message(FATAL_ERROR "The tests need glslangValidator and spirv-cross: see scripts/packages.txt")
endif()

file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/include/*.glsl)
add_custom_command(OUTPUT from_hlsl.comp from_hlsl_2.comp
    COMMAND ${GLSLANG} --quiet -D -V -S comp -e main -I${troupe_SHADER_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/host.hlsl
            -o from_hlsl.spv
    COMMAND ${SPIRV_CROSS} --version 430 --no-es from_hlsl.spv --output from_hlsl.comp
    COMMAND ${GLSLANG} --quiet -D -DLAYOUT_2 -V -S comp -e main -I${troupe_SHADER_DIR}
            ${CMAKE_CURRENT_SOURCE_DIR}/host.hlsl -o from_hlsl_2.spv
    COMMAND ${SPIRV_CROSS} --version 430 --no-es from_hlsl_2.spv --output from_hlsl_2.comp
    DEPENDS troupe_shader_includes ${sources} ${PROJECT_SOURCE_DIR}/cmake/PortableShaders.cmake
            host.hlsl jobs.hlsl macros.hlsl
    COMMENT "Compiling the HLSL includes"
    VERBATIM)

troupe_test(test_shader_includes SOURCES runner.c ${CMAKE_CURRENT_BINARY_DIR}/from_hlsl.comp LIBRARIES headless)
target_compile_definitions(test_shader_includes PRIVATE
    INCLUDES="${troupe_SHADER_DIR}/" SOURCES="${CMAKE_CURRENT_SOURCE_DIR}/" BUILT="${CMAKE_CURRENT_BINARY_DIR}/")
