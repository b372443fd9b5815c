target_sources(troupe_import PRIVATE
    json_atlas.c
    json_clips.c
    json_values.c
    page.c
    sparrow.c)
