target_sources(troupe PRIVATE
    error.c
    file.c
    memory.c
    platform.c
    ticks.c
    utf8.c)
