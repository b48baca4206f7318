byway_test(byway_soak_tests byway_test_support byway::import)
target_compile_definitions(byway_soak_tests PRIVATE BYWAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
