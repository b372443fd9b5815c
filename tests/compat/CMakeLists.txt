# What a release has promised. Nothing in this folder is ever edited to make it pass; a release only adds files.
troupe_test(test_release_0_1 SOURCES api_0_1.c)
target_compile_definitions(test_release_0_1 PRIVATE FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/")
