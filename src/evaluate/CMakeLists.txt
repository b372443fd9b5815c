target_sources(troupe PRIVATE
    evaluate.c)
