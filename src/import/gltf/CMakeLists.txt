target_sources(troupe_import PRIVATE
    accessor.c
    animations.c
    buffer.c
    document.c
    draco.c
    expressions.c
    extensions.c
    gltf.c
    materials.c
    meshes.c
    meshopt.c
    metalness.c
    nodes.c
    omissions.c
    primitive.c
    skin.c
    targets.c
    vrm_humanoid.c
    vrm_springs.c)
if(TROUPE_WITH_DRACO)
    target_sources(troupe_import PRIVATE draco_library.cpp)
    target_compile_definitions(troupe_import PRIVATE TRP_WITH_DRACO)
    target_link_libraries(troupe_import PRIVATE PkgConfig::DRACO ${troupe_cxx_runtime})
    set_target_properties(troupe_import PROPERTIES
        CXX_STANDARD 17 CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endif()
