add_library(byway_test_support STATIC support.cpp)
byway_compile_options(byway_test_support)
target_include_directories(byway_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(byway_test_support PUBLIC byway::byway GTest::gmock)

add_library(byway_test_heap OBJECT heap.cpp)
byway_compile_options(byway_test_heap)
target_link_libraries(byway_test_heap PUBLIC byway_test_support)
