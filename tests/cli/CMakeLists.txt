# These tests start the program through POSIX calls.
if(NOT UNIX)
  return()
endif()

find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)

byway_test(byway_cli_tests nlohmann_json::nlohmann_json PkgConfig::cairo)
add_dependencies(byway_cli_tests byway_cli)
target_compile_definitions(byway_cli_tests PRIVATE
  BYWAY_PROGRAM="$<TARGET_FILE:byway_cli>" BYWAY_LEVELS="${PROJECT_SOURCE_DIR}/levels")
