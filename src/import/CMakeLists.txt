target_link_libraries(troupe_import
    PUBLIC troupe
    PRIVATE ZLIB::ZLIB EXPAT::EXPAT GIF::GIF meshoptimizer::meshoptimizer PkgConfig::JANSSON PkgConfig::SPNG
        PkgConfig::STB)
target_sources(troupe_import PRIVATE
    formats.c
    inflate.c
    reader.c
    shear.c
    side_file.c
    sprite/frame_names.c
    sprite/pivots.c
    sprite/sprite_grid.c
    sprite/sprites.c
    text/base64.c
    text/code_page.c
    text/json.c
    text/number.c
    text/text.c
    text/words.c)
add_subdirectory(ase)
add_subdirectory(bvh)
add_subdirectory(fbx)
add_subdirectory(gltf)
add_subdirectory(image)
add_subdirectory(sprite/aseprite)
add_subdirectory(sprite/atlas)
add_subdirectory(sprite/gif)
add_subdirectory(sprite/picture)
