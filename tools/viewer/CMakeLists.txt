target_sources(troupe_tool PRIVATE
    viewer.c
    window.c)
target_link_libraries(troupe_tool PRIVATE PkgConfig::SDL2)
