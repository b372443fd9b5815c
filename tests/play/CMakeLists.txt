add_library(play_stage STATIC stage.c)
troupe_configure(play_stage)
target_link_libraries(play_stage PUBLIC test_support)

troupe_test(test_clock LIBRARIES play_stage)
