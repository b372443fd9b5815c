target_sources(troupe PRIVATE
    crc32.c
    desc.c
    error.c
    file.c
    memory.c
    platform.c
    ticks.c
    utf8.c)
