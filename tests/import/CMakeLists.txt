# The encoders make the compressed test files.
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

byway_test(byway_import_tests byway::import draco::draco meshoptimizer::meshoptimizer ZLIB::ZLIB
           $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
target_include_directories(byway_import_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(byway_import_tests PRIVATE BYWAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# A lite build has the same objects as a full one, but for lite/absent.cpp. The linker takes that file's symbols first,
# and is given none of the other libraries, so this links only if the rest can do without them.
# That needs an object for each source, which cmake/unity.cmake does not make.
if(COMMAND byway_group_target)
  return()
endif()
add_executable(byway_import_lite_tests lite/lite_test.cpp ${PROJECT_SOURCE_DIR}/src/import/lite/absent.cpp)
byway_compile_options(byway_import_lite_tests)
add_dependencies(byway_import_lite_tests byway_import)
target_include_directories(byway_import_lite_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(byway_import_lite_tests PRIVATE $<TARGET_FILE:byway_import> byway::byway GTest::gmock GTest::gtest_main)
gtest_discover_tests(byway_import_lite_tests DISCOVERY_MODE PRE_TEST)
