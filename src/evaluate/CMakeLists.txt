target_sources(troupe PRIVATE
    batch.c
    evaluate.c
    sprite.c
    feet.c
    thread_pool.c
    values.c
    whole_pose.c)
