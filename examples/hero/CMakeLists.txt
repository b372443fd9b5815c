# The game without its window, which the tests play too.
add_library(hero_game STATIC hero.c script.c terrain.c)
troupe_configure(hero_game)
target_include_directories(hero_game PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_compile_definitions(hero_game PUBLIC MANNEQUIN_PATH="${PROJECT_BINARY_DIR}/mannequin.glb")
target_link_libraries(hero_game PUBLIC troupe_import troupe)
add_dependencies(hero_game mannequin_glb)

troupe_example(hero main.c replay.c shapes.c view.c window.c)
troupe_embed_shaders(hero scene.vert scene.frag)
target_link_libraries(hero PRIVATE hero_game tool_output PkgConfig::SDL2)
