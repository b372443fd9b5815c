# The importer's libraries, compiled for WebAssembly from the source packages that scripts/fetch-web-sources leaves in
# TROUPE_WEB_SOURCES. Each takes the name of the target that ImportDependencies.cmake would find.
enable_language(CXX)
set(generated ${PROJECT_BINARY_DIR}/libraries)

# emcc takes longer to start than most files take to compile, so its Clang is called with the flags that it would pass.
execute_process(COMMAND ${CMAKE_C_COMPILER} --cflags
    OUTPUT_VARIABLE flags OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config LLVM_ROOT
    OUTPUT_VARIABLE llvm OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE <CMAKE_C_COMPILER> "\"${llvm}/clang\" ${flags}" CMAKE_C_COMPILE_OBJECT ${CMAKE_C_COMPILE_OBJECT})

# web_library(TARGET PACKAGE INCLUDE folder SOURCES globs... [EXCLUDE regex] [DEFINE macros...] [UNITY])
function(web_library target package)
    cmake_parse_arguments(PARSE_ARGV 2 ARG "UNITY" "INCLUDE;EXCLUDE" "SOURCES;DEFINE")
    set(root ${TROUPE_WEB_SOURCES}/${package})
    list(TRANSFORM ARG_SOURCES PREPEND ${root}/ REGEX "^[^/]")
    file(GLOB sources ${ARG_SOURCES})
    if(ARG_EXCLUDE)
        list(FILTER sources EXCLUDE REGEX ${ARG_EXCLUDE})
    endif()
    add_library(web_${package} STATIC ${sources})
    add_library(${target} ALIAS web_${package})
    target_include_directories(web_${package} SYSTEM PUBLIC ${root}/${ARG_INCLUDE} ${generated} PRIVATE ${root})
    target_compile_definitions(web_${package} PRIVATE ${ARG_DEFINE})
    target_compile_options(web_${package} PRIVATE -w)
    set_target_properties(web_${package} PROPERTIES UNITY_BUILD ${ARG_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

web_library(ZLIB::ZLIB zlib SOURCES *.c EXCLUDE "/gz[a-z]*[.]c$")
web_library(GIF::GIF giflib SOURCES dgif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c)
web_library(meshoptimizer::meshoptimizer meshoptimizer INCLUDE src SOURCES src/*.cpp UNITY)
web_library(PkgConfig::SPNG libspng INCLUDE spng SOURCES spng/spng.c DEFINE SPNG_DISABLE_OPT)
target_link_libraries(web_libspng PRIVATE ZLIB::ZLIB)

file(CONFIGURE OUTPUT ${generated}/expat_config.h CONTENT
    "#define BYTEORDER 1234\n#define XML_DTD 1\n#define XML_GE 1\n#define XML_NS 1\n#define XML_POOR_ENTROPY 1\n")
web_library(EXPAT::EXPAT expat INCLUDE expat/lib SOURCES expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c)

set(json_inline inline)
foreach(feature long_long localeconv atomic_builtins sync_builtins)
    set(json_have_${feature} 1)
endforeach()
configure_file(${TROUPE_WEB_SOURCES}/jansson/src/jansson_config.h.in ${generated}/jansson_config.h @ONLY)
file(CONFIGURE OUTPUT ${generated}/jansson_private_config.h CONTENT "#define INITIAL_HASHTABLE_ORDER 3\n")
web_library(PkgConfig::JANSSON jansson INCLUDE src SOURCES src/*.c DEFINE HAVE_STDINT_H HAVE_UNISTD_H)

set(stb_headers stb_dxt stb_image_resize stb_image_write stb_rect_pack)
foreach(header IN LISTS stb_headers)
    string(TOUPPER ${header} macro)
    file(CONFIGURE OUTPUT ${generated}/${header}.c CONTENT
        "#include <string.h>\n#define ${macro}_IMPLEMENTATION\n#include <${header}.h>\n")
endforeach()
web_library(PkgConfig::STB libstb SOURCES ${generated}/stb_*.c)

web_library(PkgConfig::LIBWEBP libwebp INCLUDE src SOURCES src/dec/*.c src/dsp/*.c src/utils/*.c
    EXCLUDE "(enc[a-z_]*|cost|ssim|writer_utils|/quant_levels_utils|mips[a-z0-9_]*|msa|neon|sse2|sse41)[.]c$")

file(CONFIGURE OUTPUT ${generated}/draco/draco_features.h CONTENT "#define DRACO_MESH_COMPRESSION_SUPPORTED
#define DRACO_NORMAL_ENCODING_SUPPORTED\n#define DRACO_STANDARD_EDGEBREAKER_SUPPORTED\n")
set(draco_folders attributes compression compression/* core mesh metadata point_cloud)
list(TRANSFORM draco_folders REPLACE "(.+)" "src/draco/\\1/*.cc")
web_library(PkgConfig::DRACO draco INCLUDE src SOURCES ${draco_folders} UNITY
    EXCLUDE "(test[a-z_]*|encod(e|er|ers_controller)|kd_tree[a-z_]*|points_[a-z_]*|builder|splitter|cleanup|stripifier)[.]cc$")
target_compile_options(web_draco PRIVATE -Os)
