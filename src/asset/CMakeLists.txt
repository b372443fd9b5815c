target_sources(troupe PRIVATE
    clip_archive.c
    clip_encode.c
    clip_layout.c
    archive.c
    archive_rig.c
    archive_surfaces.c
    asset.c
    troupe_file.c
    clip.c)
