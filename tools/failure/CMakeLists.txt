add_library(failure STATIC failure.c)
troupe_configure(failure)
target_include_directories(failure PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(failure PUBLIC troupe)
