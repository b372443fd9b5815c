target_sources(troupe PRIVATE
    advance.c
    animator.c
    flipbook.c
    layer.c
    layer_setup.c
    mask.c
    play.c
    records.c
    slot.c
    sprite_player.c
    start.c
    storage.c
    timers.c
    transport.c)
