# Install rules, the files for find_package and pkg-config, and CPack. An installed tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(generated ${PROJECT_BINARY_DIR}/install-files)
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/troupe)

install(TARGETS ${troupe_products} EXPORT troupe INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/troupe TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(DIRECTORY docs/ TYPE DOC)
install(FILES docs/troupe.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/troupe)
install(DIRECTORY ${troupe_SHADER_DIR}/ DESTINATION ${CMAKE_INSTALL_DATADIR}/troupe/shaders)

write_basic_package_version_file(${generated}/troupe-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT troupe NAMESPACE troupe:: FILE troupe-targets.cmake DESTINATION ${cmake_folder})
file(RELATIVE_PATH shaders_from_config
    ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/troupe ${CMAKE_INSTALL_FULL_DATADIR}/troupe/shaders)
configure_file(cmake/troupe-config.cmake ${generated}/troupe-config.cmake @ONLY)
install(FILES ${generated}/troupe-config.cmake ${generated}/troupe-config-version.cmake cmake/ImportDependencies.cmake
    cmake/TroupeBake.cmake
    DESTINATION ${cmake_folder})

function(troupe_install_pkg_config name)
    cmake_parse_arguments(PC "" "DESCRIPTION;REQUIRES;LIBS;LIBS_PRIVATE" "" ${ARGN})
    file(RELATIVE_PATH PC_INCLUDE_FROM_LIB ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    if(name IN_LIST troupe_libraries)
        configure_file(cmake/library.pc.in ${generated}/${name}.pc @ONLY)
        install(FILES ${generated}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
    endif()
endfunction()

if(UNIX)
    set(system_libraries LIBS -lm LIBS_PRIVATE -pthread)
endif()
troupe_install_pkg_config(troupe DESCRIPTION "${PROJECT_DESCRIPTION}" ${system_libraries})
troupe_install_pkg_config(troupe_gl
    DESCRIPTION "Draws Troupe's crowds and sprites with OpenGL"
    REQUIRES "troupe = ${PROJECT_VERSION}")
troupe_install_pkg_config(troupe_vk
    DESCRIPTION "Draws Troupe's crowds and sprites with Vulkan"
    REQUIRES "troupe = ${PROJECT_VERSION}")
set(import_libraries "-ljansson -lexpat -lgif -lspng -lstb -lmeshoptimizer -lz")
if(TROUPE_WITH_WEBP)
    string(APPEND import_libraries " -lwebp")
endif()
if(TROUPE_WITH_DRACO)
    list(TRANSFORM troupe_cxx_runtime PREPEND -l)
    list(JOIN troupe_cxx_runtime " " cxx_runtime)
    string(APPEND import_libraries " -ldraco ${cxx_runtime}")
endif()
# Requires.private would make users of the shared library install these libraries' headers.
troupe_install_pkg_config(troupe_import
    DESCRIPTION "Reads and bakes models and sprites for Troupe"
    REQUIRES "troupe = ${PROJECT_VERSION}"
    LIBS_PRIVATE "${import_libraries}")

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    endif()
    set(CPACK_PACKAGE_VENDOR "The Troupe project")
    set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}")
    set(CPACK_PACKAGE_FILE_NAME troupe-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
    set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    if(TARGET viewer_panel)
        # The viewer opens these as it runs, where the scan of linked libraries cannot see them.
        set(CPACK_DEBIAN_PACKAGE_DEPENDS libgl1)
        set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1-mesa-dri, fonts-dejavu-core")
    endif()
    set(CPACK_SOURCE_IGNORE_FILES /\\.git ${PROJECT_SOURCE_DIR}/build)
    set(CPACK_VERBATIM_VARIABLES ON)
    include(CPack)
endif()
