add_library(test_support STATIC
    counting_allocator.c
    pose_clip.c
    random_asset.c
    random_modifiers.c
    random_playback.c
    wardrobe.c)
troupe_configure(test_support)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC troupe $<IF:$<BOOL:${CMAKE_CROSSCOMPILING}>,cross_runner,PkgConfig::CMOCKA>)

if(TROUPE_BUILD_IMPORT)
    add_library(test_support_import STATIC bare_reader.c import.c)
    troupe_configure(test_support_import)
    target_link_libraries(test_support_import PUBLIC troupe_import test_support)
endif()
