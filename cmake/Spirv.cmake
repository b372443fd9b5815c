# troupe_compile_spirv(RESULT FILE...) adds a rule that compiles each .comp, .vert and .frag among the files to
# NAME.spv in the build folder, and lists those in RESULT. They have no #version line, and may include any of the files.
function(troupe_compile_spirv result)
    list(TRANSFORM ARGN REPLACE "(.*)/[^/]*$" "-I\\1" OUTPUT_VARIABLE folders)
    list(REMOVE_DUPLICATES folders)
    set(stages ${ARGN})
    list(FILTER stages INCLUDE REGEX "[.](comp|vert|frag)$")
    set(modules "")
    foreach(stage IN LISTS stages)
        cmake_path(GET stage FILENAME name)
        set(main ${CMAKE_CURRENT_BINARY_DIR}/main_${name})
        set(module ${CMAKE_CURRENT_BINARY_DIR}/${name}.spv)
        file(CONFIGURE OUTPUT ${main}
            CONTENT "#version 450\n#extension GL_GOOGLE_include_directive : require\n#include \"${name}\"\n")
        add_custom_command(OUTPUT ${module}
            COMMAND ${GLSLANG_VALIDATOR} --quiet --target-env vulkan1.2 -g0 ${folders} ${main} -o ${module}
            DEPENDS ${ARGN}
            COMMENT "Compiling ${name} to SPIR-V"
            VERBATIM)
        list(APPEND modules ${module})
    endforeach()
    set(${result} ${modules} PARENT_SCOPE)
endfunction()
