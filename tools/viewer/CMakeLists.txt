add_library(viewer_panel STATIC
    panel/characters.cpp
    panel/editor/dialogs.cpp
    panel/editor/events.cpp
    panel/editor/fields.cpp
    panel/editor/machine.cpp
    panel/editor/masks.cpp
    panel/editor/pane.cpp
    panel/editor/spaces.cpp
    panel/editor/state_graph.cpp
    panel/editor/transition.cpp
    panel/fonts.cpp
    panel/lights.cpp
    panel/overlay.cpp
    panel/panel.cpp
    panel/sidebar.cpp
    panel/sprite_guides.cpp
    panel/sprites.cpp
    panel/timeline.cpp
    panel/widgets.cpp)
troupe_configure(viewer_panel)
set_target_properties(viewer_panel PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
# Debian's library holds the SDL and OpenGL 3 backends too.
target_link_libraries(viewer_panel PUBLIC PkgConfig::SDL2 PkgConfig::JANSSON PRIVATE stage PkgConfig::IMGUI ${CMAKE_DL_LIBS})

target_sources(troupe_tool PRIVATE
    battle_window.c
    camera.c
    canvas.c
    controls/graph_playback.c
    controls/instance.c
    controls/lights.c
    controls/morphs.c
    controls/playback.c
    controls/sprite_guides.c
    controls/sprite_playback.c
    controls/track.c
    controls/travel.c
    document.c
    editor/baker.c
    editor/commands.c
    editor/draft.c
    editor/editor.c
    editor/edits.c
    editor/json_rewrite.c
    editor/mask_weights.c
    editor/project_file.c
    editor/read_file.c
    editor/tree.c
    file_watch.c
    font_fallback.c
    input.c
    loader.c
    requests.c
    settings.c
    viewer.c
    window.c)
target_link_libraries(troupe_tool PRIVATE viewer_panel PkgConfig::FONTCONFIG)
