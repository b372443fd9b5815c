target_sources(troupe_gpu PRIVATE
    atlas.c
    batch.c
    draw.c
    order.c)
