byway_test(byway_grid_tests byway_test_support byway_test_heap Threads::Threads)
target_compile_definitions(byway_grid_tests PRIVATE BYWAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
