# Debian has no cmocka for MinGW, so cross builds run the same tests on this subset of its interface.
add_library(cross_runner STATIC runner.c)
troupe_configure(cross_runner)
target_include_directories(cross_runner PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

add_executable(test_cross_runner test_cross_runner.c)
troupe_configure(test_cross_runner)
target_link_libraries(test_cross_runner PRIVATE cross_runner)
add_test(NAME test_cross_runner COMMAND test_cross_runner)
