byway_test(byway_graph_tests byway_test_support byway_test_heap Threads::Threads)
# The tests of damaged files write their own chunks.
target_include_directories(byway_graph_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)

find_program(BYWAY_GODOT godot3-server)
if(BYWAY_GODOT AND NOT CMAKE_CROSSCOMPILING)
  set_source_files_properties(godot_test.cpp PROPERTIES COMPILE_DEFINITIONS BYWAY_GODOT="${BYWAY_GODOT}")
endif()
