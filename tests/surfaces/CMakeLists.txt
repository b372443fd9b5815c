troupe_test(test_crowd_surfaces SOURCES upright.c LIBRARIES test_support_crowd gbuffer)
troupe_test(test_crowd_motion SOURCES cpu_picture.c upright.c LIBRARIES test_support_crowd gbuffer troupe_import)
target_compile_definitions(test_crowd_motion PRIVATE MANNEQUIN_PATH="${PROJECT_BINARY_DIR}/mannequin.glb")
add_dependencies(test_crowd_motion mannequin_glb)
