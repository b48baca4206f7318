# Install rules, and the files that find_package(byway) reads.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/byway)

install(TARGETS byway byway_runtime EXPORT byway-targets)
install(EXPORT byway-targets NAMESPACE byway:: DESTINATION ${package_dir})
install(DIRECTORY include/byway TYPE INCLUDE PATTERN import.hpp EXCLUDE)
install(FILES LICENSE TYPE DOC)

if(TARGET byway_import)
  set_target_properties(byway_import PROPERTIES EXPORT_NAME import)
  install(TARGETS byway_import EXPORT byway-import-targets)
  install(EXPORT byway-import-targets NAMESPACE byway:: DESTINATION ${package_dir})
  install(FILES include/byway/import.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/byway)
  install(FILES cmake/byway-import.cmake DESTINATION ${package_dir})
endif()
if(TARGET byway_cli)
  install(TARGETS byway_cli)
endif()

configure_package_config_file(cmake/byway-config.cmake.in byway-config.cmake INSTALL_DESTINATION ${package_dir})
# Before 1.0, a new minor version may break the interface.
write_basic_package_version_file(byway-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/byway-config.cmake ${PROJECT_BINARY_DIR}/byway-config-version.cmake
  DESTINATION ${package_dir})
