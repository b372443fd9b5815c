add_subdirectory(headless)
add_subdirectory(mannequin)
add_subdirectory(troupe)
