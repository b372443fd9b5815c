target_sources(troupe PRIVATE
    flipbook.c
    sprite_player.c)
