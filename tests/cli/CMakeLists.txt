# These tests start the program through POSIX calls.
if(NOT UNIX)
  return()
endif()

find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)

byway_test(byway_cli_tests nlohmann_json::nlohmann_json PkgConfig::cairo byway::byway)
add_dependencies(byway_cli_tests byway_cli byway_sample_walk_world)
target_compile_definitions(byway_cli_tests PRIVATE
  BYWAY_PROGRAM="$<TARGET_FILE:byway_cli>" BYWAY_LEVELS="${PROJECT_SOURCE_DIR}/levels")
set_source_files_properties(world_test.cpp PROPERTIES
  COMPILE_DEFINITIONS BYWAY_WALKER="$<TARGET_FILE:byway_sample_walk_world>")

add_subdirectory(runtime)
