add_subdirectory(support)

# troupe_test(NAME [SOURCES more.c...] [LIBRARIES ...]) builds NAME.c as one cmocka program, which may use src/'s headers.
function(troupe_test name)
    cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
    add_executable(${name} ${name}.c ${ARG_SOURCES})
    troupe_configure(${name})
    target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES} test_support)
    add_test(NAME ${name} COMMAND ${name})
endfunction()

# troupe_fuzzer(NAME [LIBRARIES ...]) builds NAME.c as a libFuzzer program, where those are asked for.
function(troupe_fuzzer name)
    cmake_parse_arguments(ARG "" "" "LIBRARIES" ${ARGN})
    if(TROUPE_BUILD_FUZZERS)
        add_executable(${name} ${name}.c)
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name} OBJECT ${name}.c) # still compiled and linted
    endif()
    troupe_configure(${name})
    target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES} test_support)
endfunction()

add_subdirectory(cross)
add_subdirectory(package)
add_subdirectory(base)
if(TARGET mannequin)
    add_subdirectory(mannequin)
endif()
add_subdirectory(play)
if(TROUPE_BUILD_IMPORT)
    add_subdirectory(fuzz)
endif()
