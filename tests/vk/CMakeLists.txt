# `ctest -C vulkan -L vulkan` runs these, under the validation layer and its check of synchronisation.
file(STRINGS environment.txt validated)
list(APPEND validated TROUPE_TEST_BACKEND=vulkan ${quick_shaders})
function(troupe_vulkan_test name)
    add_test(NAME vulkan_${name} COMMAND ${ARGN} CONFIGURATIONS vulkan)
    set_tests_properties(vulkan_${name} PROPERTIES ENVIRONMENT "${validated}" LABELS vulkan)
endfunction()

add_executable(test_vk_host test_vk_host.c host.c)
troupe_configure(test_vk_host)
target_link_libraries(test_vk_host PRIVATE test_support_crowd)
target_include_directories(test_vk_host PRIVATE ${PROJECT_SOURCE_DIR}/shaders)
troupe_vulkan_test(host test_vk_host)

add_executable(test_vk_pictures test_vk_pictures.c)
troupe_configure(test_vk_pictures)
target_link_libraries(test_vk_pictures PRIVATE test_support_crowd troupe_import)
target_compile_definitions(test_vk_pictures PRIVATE MANNEQUIN_PATH="${PROJECT_BINARY_DIR}/mannequin.glb")
add_dependencies(test_vk_pictures mannequin_glb)
troupe_vulkan_test(pictures test_vk_pictures)

troupe_vulkan_test(sprite_demo troupe_tool render --demo sprites --count 20 --size 160x90 --backend vulkan -o sprites.png)

# Those of ../gl that run on either API.
foreach(name crowd_changes crowd_compose crowd_hero crowd_history crowd_modifiers crowd_motion crowd_movement crowd_pose
        crowd_riders crowd_scale crowd_shading crowd_skipping crowd_surfaces crowd_views crowd_winding sprite_drawing
        sprite_timing)
    troupe_vulkan_test(${name} test_${name})
endforeach()

add_executable(test_vk_deferred test_vk_deferred.c ../examples/screenshot.c)
troupe_configure(test_vk_deferred)
target_link_libraries(test_vk_deferred PRIVATE run_tool troupe_import)
target_compile_definitions(test_vk_deferred PRIVATE EXAMPLES="${PROJECT_BINARY_DIR}/examples/")
add_dependencies(test_vk_deferred deferred mannequin_troupe)
troupe_vulkan_test(deferred test_vk_deferred)
