# viewer_test(NAME FILE...) tests those files of tools/viewer without a window.
function(viewer_test name)
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/tools/viewer/ OUTPUT_VARIABLE sources)
    troupe_test(${name} SOURCES ${sources} LIBRARIES run_tool stage tool_output troupe_import PkgConfig::JANSSON)
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tools/troupe)
    target_compile_definitions(${name} PRIVATE _POSIX_C_SOURCE=200809L)
endfunction()

viewer_test(test_settings settings.c controls/travel.c file_watch.c)
viewer_test(test_camera camera.c settings.c controls/instance.c controls/travel.c)
viewer_test(test_font_fallback settings.c font_fallback.c controls/travel.c)
set_property(TEST test_font_fallback APPEND PROPERTY ENVIRONMENT
    "LSAN_OPTIONS=fast_unwind_on_malloc=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/fontconfig.supp")
target_link_libraries(test_font_fallback PRIVATE PkgConfig::STB PkgConfig::FONTCONFIG)
viewer_test(test_loader loader.c file_watch.c)
target_link_libraries(test_loader PRIVATE PkgConfig::SDL2)
viewer_test(test_sprite_timeline settings.c controls/sprite_playback.c controls/travel.c)
viewer_test(test_playback controls/playback.c controls/track.c settings.c controls/travel.c)
viewer_test(test_project_text editor/json_rewrite.c editor/project_file.c editor/read_file.c editor/tree.c)
viewer_test(test_project_edits editor/edits.c editor/mask_weights.c editor/tree.c settings.c controls/travel.c)

pkg_check_modules(X11 REQUIRED IMPORTED_TARGET x11)
foreach(name test_viewer test_editor)
    troupe_test(${name} SOURCES desktop.c drop.c LIBRARIES run_tool PkgConfig::X11)
    target_compile_definitions(${name} PRIVATE _XOPEN_SOURCE=700 TOOL_PATH="$<TARGET_FILE:troupe_tool>")
endforeach()
# Both work with a hero.glb of their own.
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/editing)
set_tests_properties(test_editor PROPERTIES WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/editing)
