target_sources(troupe PRIVATE
    pose.c
    reference.c
    reference_skin.c
    skin.c)
