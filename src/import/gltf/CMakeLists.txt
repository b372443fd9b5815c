target_sources(troupe_import PRIVATE
    accessor.c
    animations.c
    buffer.c
    document.c
    gltf.c
    materials.c
    meshes.c
    metalness.c
    nodes.c)
