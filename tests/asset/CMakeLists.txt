troupe_test(test_textures)
troupe_test(test_troupe_file)
troupe_test(test_clip_libraries)
troupe_test(test_parts)
