troupe_test(test_base)
troupe_test(test_platform)
troupe_test(test_trig)
# Built from its source, so that it runs on Windows too, where CI builds no importer.
troupe_test(test_code_page SOURCES ${PROJECT_SOURCE_DIR}/src/import/text/code_page.c)
if(CMAKE_CROSSCOMPILING AND UNIX)
    # Debian's C library for cross compilers leaves them out.
    target_compile_definitions(test_code_page PRIVATE WITHOUT_ICONV_TABLES)
endif()
