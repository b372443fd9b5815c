target_sources(troupe PRIVATE
    crc32.c
    desc.c
    error.c
    file.c
    memory.c
    name_index.c
    ticks.c
    utf8.c)
if(WIN32)
    target_sources(troupe PRIVATE platform_windows.c)
else()
    target_sources(troupe PRIVATE platform_posix.c)
endif()
