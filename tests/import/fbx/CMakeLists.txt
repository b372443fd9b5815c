add_library(test_support_fbx STATIC binary_writer.c scene_text.c)
troupe_configure(test_support_fbx)
target_compile_definitions(test_support_fbx PRIVATE SEED_FOLDER="${PROJECT_SOURCE_DIR}/tests/fuzz/seeds/fbx")
target_link_libraries(test_support_fbx PUBLIC test_support_import PRIVATE ZLIB::ZLIB)

troupe_test(test_fbx_curves LIBRARIES test_support_fbx)
troupe_test(test_fbx_files LIBRARIES test_support_fbx)
troupe_test(test_fbx_meshes LIBRARIES test_support_fbx)
troupe_test(test_fbx_nodes LIBRARIES test_support_fbx)
