# troupe_bake(OUTPUT hero.troupe SOURCES hero.troupe.json [OPTIONS ...] [DEPENDS ...])
#
# Adds a rule that runs `troupe bake`, again whenever a file that it read has changed: a project's sources and their
# textures too. OUTPUT is relative to the build folder, and SOURCES and paths in OPTIONS to the source folder. List the
# output among a target's sources or dependencies. It needs CMake 3.21, and is installed for users of find_package.
function(troupe_bake)
    cmake_parse_arguments(PARSE_ARGV 0 ARG "" "OUTPUT" "SOURCES;OPTIONS;DEPENDS")
    if(NOT ARG_OUTPUT OR NOT ARG_SOURCES OR ARG_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "usage: troupe_bake(OUTPUT FILE SOURCES FILE... [OPTIONS ...] [DEPENDS ...])")
    endif()
    if(TARGET troupe::troupe_tool AND NOT CMAKE_CROSSCOMPILING)
        set(tool troupe::troupe_tool)
    else()
        find_program(TROUPE_TOOL troupe REQUIRED DOC "The troupe tool that runs on this machine")
        set(tool ${TROUPE_TOOL})
    endif()
    cmake_path(ABSOLUTE_PATH ARG_OUTPUT BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} OUTPUT_VARIABLE output)
    cmake_path(GET output PARENT_PATH folder)
    add_custom_command(OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
        COMMAND ${tool} bake ${ARG_SOURCES} ${ARG_OPTIONS} -o ${output} --depfile ${output}.d
        DEPENDS ${tool} ${ARG_SOURCES} ${ARG_DEPENDS}
        DEPFILE ${output}.d
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
        COMMENT "Baking ${ARG_OUTPUT}"
        VERBATIM)
endfunction()
