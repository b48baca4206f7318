byway_test(byway_crowd_tests byway_test_support byway_test_heap)
# The checksum of a snapshot has no public header.
target_include_directories(byway_crowd_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
