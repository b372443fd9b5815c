target_sources(troupe PRIVATE
    batch.c
    evaluate.c
    sprite.c
    thread_pool.c
    whole_pose.c)
