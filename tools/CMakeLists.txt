add_subdirectory(headless)
add_subdirectory(mannequin)
add_subdirectory(stage)
add_subdirectory(troupe)
