add_library(run_tool STATIC run_tool.c)
troupe_configure(run_tool)
target_compile_definitions(run_tool
    PUBLIC _POSIX_C_SOURCE=200809L TOOL_PATH="$<TARGET_FILE:troupe_tool>" MANNEQUIN_PATH="${PROJECT_BINARY_DIR}/mannequin.glb")
target_link_libraries(run_tool PUBLIC test_support PkgConfig::JANSSON)
add_dependencies(run_tool troupe_tool mannequin_glb)

troupe_test(test_bench_cpu LIBRARIES run_tool)
troupe_test(test_bench_gpu LIBRARIES run_tool tool_output)
troupe_test(test_clip_options LIBRARIES run_tool)
troupe_test(test_commands LIBRARIES run_tool tool_output)
troupe_test(test_file_safety LIBRARIES run_tool tool_output)
troupe_test(test_render LIBRARIES run_tool troupe_import)
troupe_test(test_sheet LIBRARIES run_tool troupe_import)
