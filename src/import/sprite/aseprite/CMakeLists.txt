target_sources(troupe_import PRIVATE
    aseprite.c
    blend.c
    compose.c
    parse.c)
