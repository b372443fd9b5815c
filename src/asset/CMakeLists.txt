target_sources(troupe PRIVATE
    clip_archive.c
    clip_encode.c
    clip_layout.c
    clip.c)
