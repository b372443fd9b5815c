troupe_test(test_base)
troupe_test(test_platform)
if(CMAKE_CROSSCOMPILING AND UNIX)
    # Debian's C library for cross compilers leaves them out.
    target_compile_definitions(test_platform PRIVATE WITHOUT_ICONV_TABLES)
endif()
