byway_test(byway_jump_tests byway_test_support byway_test_heap byway::import)
target_compile_definitions(byway_jump_tests PRIVATE BYWAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
