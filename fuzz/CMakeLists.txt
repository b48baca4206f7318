if(NOT TARGET byway_import OR BYWAY_IMPORT_LITE)
  return()
endif()

add_library(byway_fuzz_targets STATIC
  geometry_target.cpp level_targets.cpp mutations.cpp saved_targets.cpp sealing.cpp seeds.cpp targets.cpp uses.cpp)
byway_compile_options(byway_fuzz_targets)
target_include_directories(byway_fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(byway_fuzz_targets PRIVATE BYWAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(byway_fuzz_targets PUBLIC byway::import)

if(BYWAY_BUILD_FUZZERS)
  # The libraries must be instrumented too, so the sanitizers' flags come through CMAKE_CXX_FLAGS.
  add_executable(byway_fuzz main.cpp)
  target_link_options(byway_fuzz PRIVATE -fsanitize=fuzzer)
  # Paths through the mutations say nothing about an input.
  set_source_files_properties(main.cpp mutations.cpp sealing.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
elseif(UNIX)
  # Only compiled, so that it is linted.
  add_library(byway_fuzz OBJECT main.cpp)
endif()
if(TARGET byway_fuzz)
  byway_compile_options(byway_fuzz)
  target_link_libraries(byway_fuzz PRIVATE byway_fuzz_targets)
endif()

if(BYWAY_BUILD_TESTS)
  find_package(GTest REQUIRED)
  add_executable(byway_fuzz_tests limits_test.cpp replay_test.cpp)
  byway_compile_options(byway_fuzz_tests)
  target_include_directories(byway_fuzz_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(byway_fuzz_tests PRIVATE byway_fuzz_targets byway_test_heap GTest::gtest_main)
  gtest_discover_tests(byway_fuzz_tests DISCOVERY_MODE PRE_TEST)
endif()
