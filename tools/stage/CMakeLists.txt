# The scene that the tool's render and view commands draw.
add_library(stage STATIC
    backdrop.c
    cast.c
    orbit.c
    parade.c
    stage.c)
troupe_configure(stage)
target_compile_definitions(stage PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(stage PUBLIC headless)

foreach(shader backdrop.vert backdrop.frag)
    string(MAKE_C_IDENTIFIER ${shader} name)
    add_custom_command(
        OUTPUT ${name}.c
        COMMAND ${CMAKE_COMMAND} -DINPUT=${CMAKE_CURRENT_SOURCE_DIR}/${shader} -DOUTPUT=${name}.c -DNAME=${name}
                -P ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake
        DEPENDS ${shader} ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake)
    target_sources(stage PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
endforeach()
