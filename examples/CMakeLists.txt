# troupe_example(NAME SOURCE...) builds the program examples/NAME in the build folder.
function(troupe_example name)
    add_executable(${name} ${ARGN})
    troupe_configure(${name})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/examples)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
endfunction()

add_subdirectory(hero hero.dir)
