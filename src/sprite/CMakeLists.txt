target_sources(troupe PRIVATE
    flipbook.c
    player.c)
