# The game without its physics or its window, which the tests and `troupe bench cpu` play too.
add_library(swordsman_game STATIC script.c setup.c swordsman.c)
troupe_configure(swordsman_game)
target_include_directories(swordsman_game PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_compile_definitions(swordsman_game INTERFACE SWORDSMAN_PATH="${PROJECT_BINARY_DIR}/swordsman.glb")
target_link_libraries(swordsman_game PUBLIC troupe_import troupe)
add_dependencies(swordsman_game swordsman_glb)

pkg_check_modules(ODE IMPORTED_TARGET ode)
if(NOT ODE_FOUND)
    message(STATUS "The swordsman example is left out: it needs ODE (libode-dev)")
    return()
endif()
add_library(swordsman_ragdoll STATIC knockdown.c physics.c)
troupe_configure(swordsman_ragdoll)
target_link_libraries(swordsman_ragdoll PUBLIC swordsman_game PRIVATE PkgConfig::ODE)

troupe_example(swordsman main.c view.c)
target_link_libraries(swordsman PRIVATE swordsman_ragdoll example_scene)
