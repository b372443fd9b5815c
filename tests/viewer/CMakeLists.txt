troupe_test(test_choices SOURCES ${PROJECT_SOURCE_DIR}/tools/viewer/choices.c ${PROJECT_SOURCE_DIR}/tools/viewer/watch.c
    LIBRARIES run_tool tool_output troupe_import)
target_include_directories(test_choices PRIVATE ${PROJECT_SOURCE_DIR}/tools/troupe)
target_compile_definitions(test_choices PRIVATE _POSIX_C_SOURCE=200809L)

pkg_check_modules(X11 REQUIRED IMPORTED_TARGET x11)
troupe_test(test_viewer SOURCES desktop.c drop.c LIBRARIES run_tool PkgConfig::X11)
target_compile_definitions(test_viewer PRIVATE _XOPEN_SOURCE=700 TOOL_PATH="$<TARGET_FILE:troupe_tool>")
