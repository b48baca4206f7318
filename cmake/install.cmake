# Install rules, and the files that find_package(byway) and pkg-config read.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/byway)

# The other packages that a target links, taking name::anything to come from find_package(name).
function(byway_linked_packages target result)
  get_target_property(packages ${target} INTERFACE_LINK_LIBRARIES)
  list(FILTER packages INCLUDE REGEX "::[A-Za-z]")
  list(FILTER packages EXCLUDE REGEX "byway::|BUILD_INTERFACE")
  list(TRANSFORM packages REPLACE "^(.*[^A-Za-z0-9_])?([A-Za-z0-9_]+)::.*$" "\\2")
  list(REMOVE_DUPLICATES packages)
  set(${result} ${packages} PARENT_SCOPE)
endfunction()

# Installs NAME.pc. It finds the prefix from its own place, so the installed tree can be moved.
function(byway_pkg_config name description requires libraries)
  set(prefix ${CMAKE_INSTALL_PREFIX})
  if(NOT IS_ABSOLUTE ${CMAKE_INSTALL_LIBDIR})
    cmake_path(RELATIVE_PATH prefix BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
    set(prefix "\${pcfiledir}/${prefix}")
  endif()
  cmake_path(APPEND libdir "\${prefix}" ${CMAKE_INSTALL_LIBDIR})
  cmake_path(APPEND includedir "\${prefix}" ${CMAKE_INSTALL_INCLUDEDIR})
  configure_file(cmake/byway.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

install(TARGETS byway byway_runtime EXPORT byway-targets)
install(EXPORT byway-targets NAMESPACE byway:: DESTINATION ${package_dir})
install(DIRECTORY include/byway TYPE INCLUDE
  PATTERN import.h* EXCLUDE PATTERN world.h* EXCLUDE PATTERN *simulation.hpp EXCLUDE)
install(FILES LICENSE TYPE DOC)
byway_pkg_config(byway "${PROJECT_DESCRIPTION}, in C++20" "" "-lbyway -lbyway_runtime -pthread")

if(TARGET byway_import)
  set_target_properties(byway_import PROPERTIES EXPORT_NAME import)
  install(TARGETS byway_import EXPORT byway-import-targets)
  install(EXPORT byway-import-targets NAMESPACE byway:: DESTINATION ${package_dir})
  install(FILES include/byway/import.hpp include/byway/simulation.hpp include/byway/jump_simulation.hpp
    include/byway/world.hpp
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/byway)
  byway_linked_packages(byway_import import_packages)
  configure_file(cmake/byway-import.cmake.in byway-import.cmake @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/byway-import.cmake DESTINATION ${package_dir})
endif()
if(TARGET byway_c)
  install(TARGETS byway_c EXPORT byway-c-targets)
  byway_pkg_config(byway-c "${PROJECT_DESCRIPTION}, in C" "" -lbyway_c)
  if(TARGET byway_import_c)
    byway_pkg_config(byway-import-c "Byway's readers of levels, in C" "byway-c = ${PROJECT_VERSION}" -lbyway_import_c)
    install(TARGETS byway_import_c EXPORT byway-c-targets)
    install(FILES include/byway/import.h include/byway/world.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/byway)
  endif()
  install(EXPORT byway-c-targets NAMESPACE byway:: DESTINATION ${package_dir})
endif()
if(TARGET byway_cli)
  install(TARGETS byway_cli)
  install(FILES ${PROJECT_BINARY_DIR}/byway-editor.html DESTINATION ${CMAKE_INSTALL_DATADIR}/byway OPTIONAL)
endif()

configure_package_config_file(cmake/byway-config.cmake.in byway-config.cmake INSTALL_DESTINATION ${package_dir})
# Every release keeps the interface of those before it.
write_basic_package_version_file(byway-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/byway-config.cmake ${PROJECT_BINARY_DIR}/byway-config-version.cmake
  DESTINATION ${package_dir})

# In another project, CPack is that project's to set up.
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/cpack.cmake)
endif()
