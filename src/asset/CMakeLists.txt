target_sources(troupe PRIVATE
    clip.c)
