byway_test(byway_grid_tests byway_test_support byway_test_heap Threads::Threads)
# For the frame of saved maps, which has no public header.
target_include_directories(byway_grid_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(byway_grid_tests PRIVATE BYWAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
