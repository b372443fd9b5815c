target_sources(troupe_tool PRIVATE
    cpu.c
    cpu_measure.c
    cpu_scene.c
    timing.c)
target_include_directories(troupe_tool PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tools/troupe)
