target_link_libraries(troupe_import
    PUBLIC troupe
    PRIVATE ZLIB::ZLIB EXPAT::EXPAT GIF::GIF meshoptimizer::meshoptimizer PkgConfig::JANSSON PkgConfig::STB)
target_sources(troupe_import PRIVATE
    base64.c
    formats.c
    frame_names.c
    image.c
    image_checks.c
    inflate.c
    json.c
    reader.c
    shear.c
    side_file.c
    sprite_grid.c
    sprites.c
    text.c
    words.c)
add_subdirectory(ase)
add_subdirectory(bvh)
add_subdirectory(fbx)
add_subdirectory(gltf)
add_subdirectory(aseprite)
add_subdirectory(atlas)
add_subdirectory(gif)
add_subdirectory(picture)
