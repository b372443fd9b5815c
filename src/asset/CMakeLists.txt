target_sources(troupe PRIVATE
    clip_archive.c
    clip_encode.c
    clip_layout.c
    events.c
    archive.c
    archive_rig.c
    archive_surfaces.c
    archive_sprites.c
    asset.c
    flat_clips.c
    flat_sprites.c
    skin_blocks.c
    sprite_builder.c
    sprites.c
    tables.c
    troupe_file.c
    clip.c)
