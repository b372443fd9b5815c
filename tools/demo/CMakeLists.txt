# What the tool shows when it is given no file.
add_library(demo STATIC
    crowd_demo.c
    sprite_demo.c
    sprite_demo_art.c)
troupe_configure(demo)
target_link_libraries(demo PUBLIC stage)
