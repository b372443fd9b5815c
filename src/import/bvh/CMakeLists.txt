target_sources(troupe_import PRIVATE bvh.c)
