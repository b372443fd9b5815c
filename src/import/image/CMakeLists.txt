target_sources(troupe_import PRIVATE image.c image_checks.c png.c stb.c texture.c webp.c)
if(TROUPE_WITH_WEBP)
    target_compile_definitions(troupe_import PRIVATE TRP_WITH_WEBP)
    target_link_libraries(troupe_import PRIVATE PkgConfig::LIBWEBP)
endif()
if(TROUPE_SANITIZE)
    # It holds stb's own code, which is no more ours to check than the other libraries'.
    set_source_files_properties(stb.c TARGET_DIRECTORY troupe_import PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
endif()
