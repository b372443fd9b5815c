# troupe_example(NAME SOURCE...) builds the program examples/NAME in the build folder.
function(troupe_example name)
    add_executable(${name} ${ARGN})
    troupe_configure(${name})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/examples)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
endfunction()

add_subdirectory(common/scene)
add_subdirectory(hero hero.dir)
add_subdirectory(swordsman swordsman.dir)

find_package(glfw3 REQUIRED)

add_library(example_common STATIC common/example.c)
add_library(example_gl_window STATIC common/gl_window.c)
add_library(example_sdl_sprites STATIC common/sdl_sprites.c)
foreach(library example_common example_gl_window example_sdl_sprites)
    troupe_configure(${library})
    target_include_directories(${library} PUBLIC ${PROJECT_SOURCE_DIR}/examples)
endforeach()
target_link_libraries(example_common PUBLIC troupe)
target_link_libraries(example_gl_window PUBLIC example_common glfw OpenGL::OpenGL PRIVATE tool_output)
target_link_libraries(example_sdl_sprites PUBLIC example_common PkgConfig::SDL2 PRIVATE tool_output)

troupe_example(poses poses.c)
target_link_libraries(poses PRIVATE example_common)
troupe_example(skinned skinned.c)
target_link_libraries(skinned PRIVATE example_gl_window)
troupe_example(sprites sprites.c)
target_link_libraries(sprites PRIVATE example_sdl_sprites)
troupe_example(horde horde.c)
target_link_libraries(horde PRIVATE example_gl_window troupe_gl)
troupe_example(battle battle.c)
target_link_libraries(battle PRIVATE example_gl_window troupe_gl)

troupe_bake(OUTPUT mannequin.troupe SOURCES ${PROJECT_BINARY_DIR}/mannequin.glb OPTIONS --attach rifle=hand_r
    DEPENDS mannequin_glb)
troupe_bake(OUTPUT soldier.troupe SOURCES ${PROJECT_BINARY_DIR}/mannequin.glb
    OPTIONS --attach rifle=hand_r --root-motion --event march@0=step --event march@0.5=step --event charge@0=step
            --event charge@0.35=step --event strike@0=step --event strike@0.5=step --event strike@0.55=hit
    DEPENDS mannequin_glb)
add_custom_target(mannequin_troupe ALL DEPENDS mannequin.troupe soldier.troupe)

troupe_bake(OUTPUT knight.troupe SOURCES knight/knight.troupe.json)
troupe_example(knight knight/knight.c knight.troupe)
target_compile_definitions(knight PRIVATE KNIGHT_PATH="${CMAKE_CURRENT_BINARY_DIR}/knight.troupe")
target_link_libraries(knight PRIVATE example_sdl_sprites)
add_subdirectory(wardrobe wardrobe.dir)
if(TROUPE_BUILD_VK)
    add_subdirectory(deferred deferred.dir)
endif()
