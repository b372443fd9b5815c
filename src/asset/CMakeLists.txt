target_sources(troupe PRIVATE
    asset.c
    skin_blocks.c
    sprite_builder.c
    sprites.c
    clip/clip.c
    clip/encode.c
    clip/events.c
    clip/layout.c
    file/archive.c
    file/clips.c
    file/rig.c
    file/sprites.c
    file/surfaces.c
    file/troupe_file.c
    gpu_tables/clips.c
    gpu_tables/sprites.c
    gpu_tables/tables.c)
