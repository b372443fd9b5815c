target_sources(troupe_import PRIVATE
    picture.c)
