# The encoders make the compressed test files.
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

byway_test(byway_import_tests byway::import draco::draco meshoptimizer::meshoptimizer ZLIB::ZLIB
           $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
target_compile_definitions(byway_import_tests PRIVATE BYWAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
