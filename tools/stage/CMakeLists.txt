# The scene that the tool's render and view commands draw.
add_library(stage STATIC
    backdrop.c
    character_group.c
    corner.c
    orbit.c
    sheet.c
    sprite_capture.c
    sprite_stage.c
    stage.c)
troupe_configure(stage)
target_compile_definitions(stage PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(stage PUBLIC headless)

troupe_embed_painter(stage backdrop)
