troupe_test(test_hero LIBRARIES hero_game)
add_test(NAME hero_replay COMMAND hero --replay hero_replay.png)
