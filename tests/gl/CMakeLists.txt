add_library(test_support_crowd STATIC card.c host_state.c stage.c)
troupe_configure(test_support_crowd)
target_link_libraries(test_support_crowd PUBLIC headless test_support)

troupe_test(test_crowd_changes LIBRARIES test_support_crowd)
troupe_test(test_crowd_drivers LIBRARIES test_support_crowd)
# That test leaves the 64-bit rasteriser as the library hands it to a driver, for the reference compiler to judge.
add_test(NAME wide_atomics_compile COMMAND glslangValidator -l wide_atomics.comp)
set_tests_properties(test_crowd_drivers PROPERTIES FIXTURES_SETUP wide_atomics)
set_tests_properties(wide_atomics_compile PROPERTIES FIXTURES_REQUIRED wide_atomics)
troupe_test(test_crowd_memory LIBRARIES test_support_crowd)
# Mesa then gives a deleted buffer's name out again, as other drivers do.
set_property(TEST test_crowd_memory APPEND PROPERTY ENVIRONMENT force_gl_names_reuse=true)
troupe_test(test_crowd_movement LIBRARIES headless play_stage)
troupe_test(test_crowd_pose LIBRARIES test_support_crowd)
troupe_test(test_crowd_shading LIBRARIES test_support_crowd)
troupe_test(test_crowd_targets LIBRARIES test_support_crowd)
troupe_test(test_crowd_winding LIBRARIES test_support_crowd reader_samples)

add_library(test_support_sprites STATIC sprite_rig.c)
troupe_configure(test_support_sprites)
target_link_libraries(test_support_sprites PUBLIC test_support_crowd)

troupe_test(test_sprite_batch LIBRARIES test_support_sprites)
troupe_test(test_sprite_drawing LIBRARIES test_support_sprites)
troupe_test(test_sprite_timing LIBRARIES test_support_sprites)
troupe_test(test_crowd_host LIBRARIES test_support_crowd)
troupe_test(test_crowd_scale LIBRARIES test_support_crowd troupe_import)
target_compile_definitions(test_crowd_scale PRIVATE MANNEQUIN_PATH="${PROJECT_BINARY_DIR}/mannequin.glb")
add_dependencies(test_crowd_scale mannequin_glb)

troupe_test(test_crowd_hero LIBRARIES test_support_crowd troupe_import)
target_compile_definitions(test_crowd_hero PRIVATE MANNEQUIN_PATH="${PROJECT_BINARY_DIR}/mannequin.glb")
add_dependencies(test_crowd_hero mannequin_glb)

troupe_test(test_crowd_compose LIBRARIES test_support_crowd troupe_import)
target_compile_definitions(test_crowd_compose PRIVATE MANNEQUIN_PATH="${PROJECT_BINARY_DIR}/mannequin.glb")
add_dependencies(test_crowd_compose mannequin_glb)
