# The encoders make the compressed test files.
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)

byway_test(byway_import_tests byway::import draco::draco meshoptimizer::meshoptimizer)
