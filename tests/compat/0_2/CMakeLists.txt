# What release 0.2 has promised. Nothing in this folder is ever edited to make it pass.
troupe_test(test_release_0_2 SOURCES api_0_2.c hero.c hero_graph.c snapshots.c sprites.c)
target_compile_definitions(test_release_0_2 PRIVATE FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/")
if(TROUPE_BUILD_IMPORT)
    target_sources(test_release_0_2 PRIVATE projects.c)
    target_link_libraries(test_release_0_2 PRIVATE troupe_import)
    target_compile_definitions(test_release_0_2 PRIVATE WITH_PROJECTS)
endif()

# Each header alone still gives all that it gave.
set(headers ANIMATOR ASSET BASE BATCH BLEND_SPACE BODY BUFFERS BUILD COMPOSE CROWD EDIT EVENTS FLIPBOOK GL GPU IMPORT JOINTS
    MACHINE MATRIX MODIFIERS MOVEMENT POSE SNAPSHOT SPRITE SPRITE_BATCH TROUPE)
if(TARGET troupe_vk)
    list(APPEND headers VK)
    target_include_directories(test_release_0_2 SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR})
endif()
foreach(header ${headers})
    set(source ${CMAKE_CURRENT_BINARY_DIR}/only_${header}.c)
    file(CONFIGURE OUTPUT ${source} CONTENT "#define ONLY_${header}\n#include \"${CMAKE_CURRENT_SOURCE_DIR}/api_0_2.c\"\n")
    target_sources(test_release_0_2 PRIVATE ${source})
endforeach()
