# Pictures and messages, which the examples write too.
add_library(tool_output STATIC gif_output.c gif_palette.c image_output.c recording.c report.c ../../bench/timing.c)
troupe_configure(tool_output)
target_compile_definitions(tool_output PRIVATE _POSIX_C_SOURCE=200809L)
target_include_directories(tool_output PRIVATE ${PROJECT_SOURCE_DIR}/bench)
target_link_libraries(tool_output PUBLIC headless PRIVATE GIF::GIF PkgConfig::STB)

add_executable(troupe_tool
    arguments.c
    bake_command.c
    bench_command.c
    demo_asset.c
    clip_options.c
    import_options.c
    info_command.c
    info_json.c
    info_sprites.c
    info_text.c
    json_output.c
    layers.c
    main.c
    pose_command.c
    render_command.c
    scene.c
    sheet_command.c
    sheet_json.c
    sprite_command.c
    sprite_gpu.c
    sprite_options.c
    sprite_scene.c
    view_command.c)
troupe_configure(troupe_tool)
set_target_properties(troupe_tool PROPERTIES OUTPUT_NAME troupe RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(troupe_tool PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(troupe_tool PRIVATE stage tool_output troupe_import troupe PkgConfig::JANSSON PkgConfig::STB)

add_custom_command(
    OUTPUT mannequin_bytes.c
    COMMAND ${CMAKE_COMMAND} -DINPUT=${PROJECT_BINARY_DIR}/mannequin.glb -DOUTPUT=mannequin_bytes.c
            -DNAME=mannequin_bytes -P ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake
    DEPENDS mannequin_glb ${PROJECT_BINARY_DIR}/mannequin.glb ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake
    COMMENT "Embedding the mannequin")
target_sources(troupe_tool PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/mannequin_bytes.c)
