# The WebAssembly programs of the npm package and the pages. scripts/build-web configures this, and builds the TypeScript around it.
set(tools ${PROJECT_SOURCE_DIR}/tools)

function(web_configure target)
    troupe_configure(${target})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/shaders ${tools} ${tools}/troupe)
    target_link_libraries(${target} PRIVATE troupe)
endfunction()

if(NOT EMSCRIPTEN)
    # Only so that the linter knows how these are compiled.
    file(GLOB sources CONFIGURE_DEPENDS native/*.c)
    add_library(web_native OBJECT EXCLUDE_FROM_ALL ${sources})
    web_configure(web_native)

    add_executable(opengl_pictures tests/webgpu/opengl_pictures.c)
    web_configure(opengl_pictures)
    target_link_libraries(opengl_pictures PRIVATE demo)
    return()
endif()

add_link_options(-sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=1MB -Wno-version-check)

# web_module(NAME DECLARATIONS SOURCE...) links NAME.wasm, which needs no JavaScript of Emscripten's. It exports each
# function that the TypeScript files DECLARATIONS declare.
function(web_module name declarations)
    add_executable(web_${name} ${ARGN})
    web_configure(web_${name})
    set_target_properties(web_${name} PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${declarations})
    foreach(file IN LISTS declarations)
        file(STRINGS ${file} declared REGEX "^  (trp|web)_[a-z0-9_]+[(]")
        list(APPEND exports "${declared}")
    endforeach()
    list(TRANSFORM exports REPLACE "^  ([a-z0-9_]+).*" "_\\1")
    list(JOIN exports , exports)
    target_link_options(web_${name} PRIVATE --no-entry -sEXPORTED_FUNCTIONS=_malloc,_free,${exports})
endfunction()

set(runtime native/cull.c native/reach.c native/webgpu.c $<TARGET_OBJECTS:troupe_gpu>)
# Everyone downloads this module, so what does not run for each character in each frame is made small.
target_compile_options(troupe_gpu PRIVATE -Oz)
get_target_property(seldom_run troupe SOURCES)
list(FILTER seldom_run INCLUDE REGEX "/asset/(builder|compose|edit|file|gpu_tables|texture)/")
set_source_files_properties(${seldom_run} TARGET_DIRECTORY troupe PROPERTIES COMPILE_OPTIONS -Oz)
web_module(troupe src/wasm/runtime.ts ${runtime})

# The battle page's module is the runtime with the tool's battle in it.
file(GLOB battle CONFIGURE_DEPENDS ${tools}/demo/battle/*.c)
list(FILTER battle EXCLUDE REGEX "_view[^/]*$")
web_module(battle "src/wasm/runtime.ts;site/battle/battle.ts" ${runtime} ${battle} native/battle.c
    ${tools}/failure/failure.c ${tools}/stage/character_group.c)

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
add_custom_command(OUTPUT shaders.json
    COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/scripts/translate_shaders.js shaders.json
    DEPENDS ${shaders} scripts/translate_shaders.js
    COMMENT "Translating the shaders to WGSL")

web_module(importer src/import/bake.ts native/bake.c)
target_link_libraries(web_importer PRIVATE troupe_import)
target_link_options(web_importer PRIVATE -O1) # optimising again would take a minute

# The tool's commands that draw nothing, on node's own file system.
set(tool_sources
    failure/failure.c output/image_output.c output/paths.c output/report.c output/safe_output.c output/timing.c
    troupe/arguments.c troupe/json_output.c troupe/main.c
    troupe/commands/bake_command.c troupe/commands/depfile.c troupe/commands/info_command.c troupe/commands/info_json.c
    troupe/commands/info_sprites.c troupe/commands/info_text.c troupe/commands/init_command.c
    troupe/commands/pose_command.c troupe/commands/project_json.c
    troupe/options/clip_options.c troupe/options/import_options.c troupe/options/kernel_option.c troupe/options/layers.c
    troupe/options/sprite_options.c troupe/options/text_file.c)
list(TRANSFORM tool_sources PREPEND ${tools}/)
add_executable(web_tool ${tool_sources} native/node_system.c native/without_gpu.c)
web_configure(web_tool)
set_target_properties(web_tool PROPERTIES OUTPUT_NAME tool SUFFIX .cjs)
target_compile_definitions(web_tool PRIVATE TOOL_WITHOUT_GPU _POSIX_C_SOURCE=200809L)
target_link_libraries(web_tool PRIVATE troupe_import PkgConfig::JANSSON PkgConfig::STB)
target_link_options(web_tool PRIVATE -O1 -sNODERAWFS -sEXIT_RUNTIME -sENVIRONMENT=node
    --js-library=${CMAKE_CURRENT_SOURCE_DIR}/native/node_system.js)

# The pages' character, whose generator runs under node too.
add_link_options(-O0 -sNODERAWFS)
add_subdirectory(${tools}/mannequin mannequin)

add_custom_target(web DEPENDS web_troupe web_battle shaders.json web_importer web_tool mannequin_glb)
