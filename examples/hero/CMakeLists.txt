# The game without its window, which the tests play too.
add_library(hero_game STATIC hero.c script.c terrain.c)
troupe_configure(hero_game)
target_include_directories(hero_game PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_compile_definitions(hero_game PUBLIC HERO_PATH="${PROJECT_BINARY_DIR}/hero.troupe")
target_link_libraries(hero_game PUBLIC troupe)

# The build generates the project's source, so the project is baked from a copy beside that.
configure_file(hero.troupe.json ${PROJECT_BINARY_DIR}/hero.troupe.json COPYONLY)
troupe_bake(OUTPUT ${PROJECT_BINARY_DIR}/hero.troupe SOURCES ${PROJECT_BINARY_DIR}/hero.troupe.json
    DEPENDS mannequin_glb ${PROJECT_BINARY_DIR}/mannequin.glb)
add_custom_target(hero_troupe DEPENDS ${PROJECT_BINARY_DIR}/hero.troupe)
add_dependencies(hero_game hero_troupe)

troupe_example(hero main.c replay.c view.c window.c)
target_link_libraries(hero PRIVATE hero_game example_scene)
