cmake_minimum_required(VERSION 3.21)
project(troupe VERSION 0.2.0 DESCRIPTION "Animates game characters and sprites" LANGUAGES C)

# Inside another project only the runtime is built, which needs nothing but a C compiler.
option(TROUPE_BUILD_IMPORT "Build troupe_import, the readers and the bake" ${PROJECT_IS_TOP_LEVEL})
option(TROUPE_BUILD_GL "Build troupe_gl, the OpenGL renderer" ${PROJECT_IS_TOP_LEVEL})
option(TROUPE_BUILD_TOOL "Build the troupe tool" ${PROJECT_IS_TOP_LEVEL})
option(TROUPE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TROUPE_BUILD_SHARED "Link a shared library beside each static one" ${PROJECT_IS_TOP_LEVEL})
option(TROUPE_INSTALL "Add install and package rules" ${PROJECT_IS_TOP_LEVEL})
# Draco is C++, which only the top project can enable.
if(PROJECT_IS_TOP_LEVEL OR CMAKE_CXX_COMPILER_LOADED)
    set(can_use_cxx ON)
endif()
option(TROUPE_WITH_DRACO "Read Draco meshes in glTF (needs libdraco and C++)" ${can_use_cxx})
option(TROUPE_WITH_WEBP "Read WebP images (needs libwebp)" ON)
option(TROUPE_BUILD_FUZZERS "Build the libFuzzer targets (needs clang)" OFF)
option(TROUPE_WERROR "Treat warnings as errors" OFF)
set(TROUPE_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(TROUPE_BUILD_TOOL AND NOT (TROUPE_BUILD_IMPORT AND TROUPE_BUILD_GL))
    message(FATAL_ERROR "The tool needs TROUPE_BUILD_IMPORT and TROUPE_BUILD_GL: turn them on, or TROUPE_BUILD_TOOL off")
endif()

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
endif()

include(cmake/Targets.cmake)
include(cmake/Dependencies.cmake)
include(cmake/TroupeBake.cmake)

if(TROUPE_BUILD_TOOL OR (TROUPE_BUILD_IMPORT AND TROUPE_WITH_DRACO))
    enable_language(CXX) # for the viewer's panel and for calling Draco
    # Named outright, so that a C program can link the static importer.
    set(troupe_cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
    list(FILTER troupe_cxx_runtime INCLUDE REGEX "^(std)?c[+][+]$")
endif()

add_subdirectory(src)
add_subdirectory(shaders)
if(TROUPE_BUILD_TOOL)
    add_subdirectory(tools)
    add_subdirectory(bench)
    add_subdirectory(examples)
endif()
if(TROUPE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

include(cmake/Products.cmake)
if(TROUPE_INSTALL)
    include(cmake/Install.cmake)
endif()
