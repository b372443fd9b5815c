troupe_example(wardrobe wardrobe.c)
target_link_libraries(wardrobe PRIVATE example_gl_window troupe_gl)

troupe_example(tailor bodies.c gear.c tailor.c)
target_link_libraries(tailor PRIVATE example_common)

set(files dwarf ranger giant sword axe hammer helmet shield cape)
list(TRANSFORM files APPEND .troupe)
add_custom_command(OUTPUT ${files}
    COMMAND tailor ../mannequin.troupe
    DEPENDS tailor mannequin_troupe ${PROJECT_BINARY_DIR}/examples/mannequin.troupe
    COMMENT "Making the wardrobe's bodies and parts"
    VERBATIM)
troupe_bake(OUTPUT clips.troupe SOURCES ${PROJECT_BINARY_DIR}/mannequin.glb
    OPTIONS --animation-only --attach rifle=hand_r DEPENDS mannequin_glb)
add_custom_target(wardrobe_files DEPENDS clips.troupe ${files})
add_dependencies(wardrobe wardrobe_files)
