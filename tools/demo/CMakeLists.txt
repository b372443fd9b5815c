# What the tool shows when it is given no file.
add_library(demo STATIC
    battle/battle.c
    battle/battle_view.c
    battle/roles.c
    battle/soldiers.c
    crowd_demo.c
    sprite_demo.c
    sprite_demo_art.c)
troupe_configure(demo)
target_link_libraries(demo PUBLIC stage)
troupe_embed_painter(demo battle/ground)
