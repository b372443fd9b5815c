# What a user gets: the static libraries, their shared twins and the tool.

# Links NAME_shared from the objects of the static library NAME, so that nothing is compiled twice.
function(troupe_shared_library name)
    set(shared ${name}_shared)
    get_target_property(other_objects ${name} SOURCES)
    list(FILTER other_objects INCLUDE REGEX "TARGET_OBJECTS:")
    add_library(${shared} SHARED $<TARGET_OBJECTS:${name}> ${other_objects})
    add_library(troupe::${shared} ALIAS ${shared})
    set_target_properties(${shared} PROPERTIES
        OUTPUT_NAME ${name}
        VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}
        LINKER_LANGUAGE C
        WINDOWS_EXPORT_ALL_SYMBOLS ON)
    target_include_directories(${shared} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    if(MSVC)
        # Otherwise the static library and the DLL's import library would both be NAME.lib.
        set_target_properties(${name} PROPERTIES OUTPUT_NAME ${name}_static)
    endif()

    get_property(libraries TARGET ${name} PROPERTY LINK_LIBRARIES)
    list(FILTER libraries EXCLUDE REGEX "^(troupe|::@.*)$") # "::@" is CMake's own mark of the calling folder
    target_link_libraries(${shared} PRIVATE ${libraries} PUBLIC $<$<BOOL:${UNIX}>:m>)
    if(NOT name STREQUAL "troupe")
        target_link_libraries(${shared} PUBLIC troupe_shared)
        set_target_properties(${shared} PROPERTIES INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
    endif()
    # A function that lacks TRP_PRIVATE_API then fails our build, and not the user's.
    target_link_options(${shared} PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--no-undefined>)
    target_link_options(${shared} PRIVATE
        $<$<PLATFORM_ID:Linux>:LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map>)
endfunction()

set(troupe_libraries "")
set(troupe_products "")
foreach(library troupe troupe_import troupe_gl troupe_vk)
    if(NOT TARGET ${library})
        continue()
    endif()
    list(APPEND troupe_libraries ${library})
    list(APPEND troupe_products ${library})
    # Sanitizers and libFuzzer put their run-time support in the program alone.
    if(TROUPE_BUILD_SHARED AND NOT TROUPE_SANITIZE AND NOT TROUPE_BUILD_FUZZERS)
        troupe_shared_library(${library})
        list(APPEND troupe_products ${library}_shared)
    endif()
endforeach()
if(TROUPE_BUILD_TOOL)
    list(APPEND troupe_products troupe_tool)
endif()

add_custom_target(troupe_product)
add_dependencies(troupe_product troupe_shader_includes ${troupe_products})
