find_package(rapidcheck REQUIRED)
find_path(BYWAY_CLIPPER_INCLUDE_DIR polyclipping/clipper.hpp REQUIRED)
find_library(BYWAY_CLIPPER_LIBRARY polyclipping REQUIRED)

byway_test(byway_library_tests byway_test_support byway_test_heap rapidcheck ${BYWAY_CLIPPER_LIBRARY})
# The geometry kernel has no public header.
target_include_directories(byway_library_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(byway_library_tests SYSTEM PRIVATE ${BYWAY_CLIPPER_INCLUDE_DIR})
