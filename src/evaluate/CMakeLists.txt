target_sources(troupe PRIVATE
    batch.c
    evaluate.c
    thread_pool.c
    whole_pose.c)
