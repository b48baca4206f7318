set(baked ${CMAKE_CURRENT_BINARY_DIR}/demo.byway)
add_custom_command(OUTPUT ${baked}
  COMMAND byway_cli bake ${PROJECT_SOURCE_DIR}/levels/demo.json -o ${baked}
  DEPENDS byway_cli ${PROJECT_SOURCE_DIR}/levels/demo.json)

# All of the runtime is linked, so this fails if any part of it needs the baker.
byway_test(byway_runtime_tests "$<LINK_LIBRARY:WHOLE_ARCHIVE,byway_runtime>")
target_sources(byway_runtime_tests PRIVATE ${baked})
target_compile_definitions(byway_runtime_tests PRIVATE BYWAY_BAKED_DEMO="${baked}")
