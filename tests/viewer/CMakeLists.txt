# viewer_test(NAME FILE...) tests those files of tools/viewer without a window.
function(viewer_test name)
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/tools/viewer/ OUTPUT_VARIABLE sources)
    troupe_test(${name} SOURCES ${sources} LIBRARIES run_tool stage tool_output troupe_import)
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tools/troupe)
    target_compile_definitions(${name} PRIVATE _POSIX_C_SOURCE=200809L)
endfunction()

viewer_test(test_settings settings.c travel.c file_watch.c)
viewer_test(test_camera camera.c settings.c instance.c travel.c)
viewer_test(test_font_fallback settings.c font_fallback.c travel.c)
target_link_libraries(test_font_fallback PRIVATE PkgConfig::STB PkgConfig::FONTCONFIG)
viewer_test(test_loader loader.c file_watch.c)
target_link_libraries(test_loader PRIVATE PkgConfig::SDL2)
viewer_test(test_sprite_timeline settings.c sprite_playback.c travel.c)

pkg_check_modules(X11 REQUIRED IMPORTED_TARGET x11)
troupe_test(test_viewer SOURCES desktop.c drop.c LIBRARIES run_tool PkgConfig::X11)
target_compile_definitions(test_viewer PRIVATE _XOPEN_SOURCE=700 TOOL_PATH="$<TARGET_FILE:troupe_tool>")
