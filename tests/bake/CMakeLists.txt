troupe_test(test_clip_format)

if(TROUPE_BUILD_IMPORT)
    add_library(puppet STATIC puppet.c)
    troupe_configure(puppet)
    target_link_libraries(puppet PUBLIC test_support_import)

    troupe_test(test_clip_bake LIBRARIES puppet)
    troupe_test(test_clip_edits LIBRARIES puppet)
    troupe_test(test_clip_files LIBRARIES puppet)
    troupe_test(test_retarget LIBRARIES puppet)
endif()

if(TROUPE_BUILD_IMPORT AND TARGET mannequin_glb)
    troupe_test(test_rifle LIBRARIES test_support_import)
    target_compile_definitions(test_rifle PRIVATE MANNEQUIN_PATH="${PROJECT_BINARY_DIR}/mannequin.glb")
    add_dependencies(test_rifle mannequin_glb)
endif()
