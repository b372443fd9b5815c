troupe_test(test_mannequin_mesh LIBRARIES mannequin)
troupe_test(test_mannequin_motion LIBRARIES mannequin)

add_test(NAME mannequin_generate_again COMMAND make_mannequin again.glb)
add_test(NAME mannequin_is_reproducible
    COMMAND ${CMAKE_COMMAND} -E compare_files again.glb ${PROJECT_BINARY_DIR}/mannequin.glb)
set_tests_properties(mannequin_generate_again PROPERTIES FIXTURES_SETUP second_mannequin)
set_tests_properties(mannequin_is_reproducible PROPERTIES FIXTURES_REQUIRED second_mannequin)

troupe_test(test_mannequin_travel LIBRARIES troupe_import)
target_compile_definitions(test_mannequin_travel PRIVATE MANNEQUIN_PATH="${PROJECT_BINARY_DIR}/mannequin.glb")
add_dependencies(test_mannequin_travel mannequin_glb)

if(TARGET demo)
    troupe_test(test_battle_motion LIBRARIES demo mannequin troupe_import)
    target_compile_definitions(test_battle_motion PRIVATE MODELS="${PROJECT_BINARY_DIR}/")
    add_dependencies(test_battle_motion mannequin_glb)
endif()
