add_subdirectory(bone_texture)
target_link_libraries(troupe_tool PRIVATE bone_texture gbuffer swordsman_game)
target_sources(troupe_tool PRIVATE
    battle.c
    battle_calls.c
    battle_measure.c
    cpu.c
    cpu_measure.c
    cpu_scene.c
    gpu.c
    gpu_measure.c
    gpu_pictures.c
    gpu_scene.c
    hero.c
    sprites.c
    sprites_measure.c)
target_include_directories(troupe_tool PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
