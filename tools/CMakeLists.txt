add_subdirectory(headless)
add_subdirectory(mannequin)
