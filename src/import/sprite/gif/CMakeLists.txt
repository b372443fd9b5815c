target_sources(troupe_import PRIVATE
    gif.c)
