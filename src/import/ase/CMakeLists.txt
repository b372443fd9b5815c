target_sources(troupe_import PRIVATE
    ase.c
    controller.c
    entries.c
    materials.c
    meshes.c
    motion.c
    omissions.c)
