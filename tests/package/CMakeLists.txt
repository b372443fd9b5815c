# The script `check` builds game/ as an outside project. Here it is only compiled, for the warnings and the linter.
add_library(package_game OBJECT game/main.c)
troupe_configure(package_game)
target_link_libraries(package_game PRIVATE troupe)
if(TROUPE_BUILD_VK)
    target_sources(package_game PRIVATE game/vulkan.c)
    target_include_directories(package_game SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR})
endif()
