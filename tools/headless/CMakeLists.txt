add_library(headless STATIC headless.c)
troupe_configure(headless)
target_include_directories(headless PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(headless PUBLIC troupe_gl OpenGL::OpenGL PRIVATE OpenGL::EGL)
