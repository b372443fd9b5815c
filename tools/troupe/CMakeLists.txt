add_executable(troupe_tool
    arguments.c
    battle_scene.c
    demo_asset.c
    graph_scene.c
    json_output.c
    main.c
    pose_gpu.c
    scene.c
    sprite_gpu.c
    sprite_scene.c
    commands/bake_command.c
    commands/bench_command.c
    commands/depfile.c
    commands/info_command.c
    commands/info_json.c
    commands/info_sprites.c
    commands/info_text.c
    commands/init_command.c
    commands/pose_command.c
    commands/project_json.c
    commands/render_command.c
    commands/sheet_command.c
    commands/sheet_json.c
    commands/sprite_command.c
    commands/view_command.c
    options/clip_options.c
    options/import_options.c
    options/kernel_option.c
    options/layers.c
    options/text_file.c
    options/sprite_options.c)
add_executable(troupe::troupe_tool ALIAS troupe_tool)
troupe_configure(troupe_tool)
set_target_properties(troupe_tool PROPERTIES OUTPUT_NAME troupe RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(troupe_tool PRIVATE _POSIX_C_SOURCE=200809L)
target_include_directories(troupe_tool PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(troupe_tool PRIVATE demo stage tool_output troupe_import troupe PkgConfig::JANSSON PkgConfig::STB)

foreach(name mannequin crest banner)
    add_custom_command(
        OUTPUT ${name}_bytes.c
        COMMAND ${CMAKE_COMMAND} -DINPUT=${PROJECT_BINARY_DIR}/${name}.glb -DOUTPUT=${name}_bytes.c
                -DNAME=${name}_bytes -P ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake
        DEPENDS mannequin_glb ${PROJECT_BINARY_DIR}/${name}.glb ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake
        COMMENT "Embedding the ${name}")
    target_sources(troupe_tool PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}_bytes.c)
endforeach()
add_custom_command(
    OUTPUT mannequin_bytes.c
    COMMAND ${CMAKE_COMMAND} -DINPUT=${PROJECT_BINARY_DIR}/mannequin.glb -DOUTPUT=mannequin_bytes.c
            -DNAME=mannequin_bytes -P ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake
    DEPENDS mannequin_glb ${PROJECT_BINARY_DIR}/mannequin.glb ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake
    COMMENT "Embedding the mannequin")
target_sources(troupe_tool PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/mannequin_bytes.c)

add_custom_command(
    OUTPUT swordsman_bytes.c
    COMMAND ${CMAKE_COMMAND} -DINPUT=${PROJECT_BINARY_DIR}/swordsman.glb -DOUTPUT=swordsman_bytes.c
            -DNAME=swordsman_bytes -P ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake
    DEPENDS swordsman_glb ${PROJECT_BINARY_DIR}/swordsman.glb ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake
    COMMENT "Embedding the swordsman, for bench cpu")
target_sources(troupe_tool PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/swordsman_bytes.c)
