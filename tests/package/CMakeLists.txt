# The projects in this folder are built by `./dev test packages`, which is slow. Here are only the quick checks.
add_test(NAME Package.TheNpmPackageHasTheProjectsVersion
  COMMAND ${CMAKE_COMMAND} -DFILE=${PROJECT_SOURCE_DIR}/bindings/js/package.json -DVERSION=${PROJECT_VERSION}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/npm_version.cmake)

# Puts the projects' sources under our warnings and linter.
add_library(byway_consumer_sources OBJECT cpp/main.cpp import/main.cpp)
byway_compile_options(byway_consumer_sources)
target_link_libraries(byway_consumer_sources PRIVATE byway::byway)
