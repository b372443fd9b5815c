# Pictures and messages, which the examples write too.
add_library(tool_output STATIC gif_output.c gif_palette.c image_output.c paths.c recording.c report.c safe_output.c timing.c)
troupe_configure(tool_output)
target_compile_definitions(tool_output PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(tool_output PUBLIC headless PRIVATE GIF::GIF PkgConfig::STB)
