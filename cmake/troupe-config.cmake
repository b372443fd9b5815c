# find_package(troupe [COMPONENTS import gl]) defines troupe::troupe, troupe::troupe_import and troupe::troupe_gl,
# which are static, and the same names ending in _shared.
include(CMakeFindDependencyMacro)
if(NOT WIN32)
    find_dependency(Threads)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/troupe-targets.cmake)

# Only the static importer needs other packages, so their absence is an error only when it is asked for by name.
set(_troupe_import_lacks "")
if(TARGET troupe::troupe_import)
    include(${CMAKE_CURRENT_LIST_DIR}/ImportDependencies.cmake)
    troupe_find_import_dependencies(_troupe_import_lacks)
endif()

foreach(_troupe_part IN LISTS troupe_FIND_COMPONENTS)
    set(troupe_${_troupe_part}_FOUND FALSE)
    if(NOT TARGET troupe::troupe_${_troupe_part})
        set(_troupe_reason "This Troupe has no component '${_troupe_part}'.")
    elseif(_troupe_${_troupe_part}_lacks)
        set(_troupe_reason "The component '${_troupe_part}' needs: ${_troupe_${_troupe_part}_lacks}.")
    else()
        set(troupe_${_troupe_part}_FOUND TRUE)
    endif()
    if(troupe_FIND_REQUIRED_${_troupe_part} AND NOT troupe_${_troupe_part}_FOUND)
        set(troupe_FOUND FALSE)
        set(troupe_NOT_FOUND_MESSAGE "${_troupe_reason}")
    endif()
endforeach()
