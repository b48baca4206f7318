# Each file in samples/ is a whole program. Running them as tests keeps the documentation's code true.
file(GLOB samples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/samples/*.cpp)
foreach(sample IN LISTS samples)
  cmake_path(GET sample STEM name)
  add_executable(byway_sample_${name} ${sample})
  byway_compile_options(byway_sample_${name})
  set_target_properties(byway_sample_${name} PROPERTIES
    OUTPUT_NAME ${name}
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/samples)
  target_link_libraries(byway_sample_${name} PRIVATE byway::byway)
  add_test(NAME Samples.${name} COMMAND byway_sample_${name})
endforeach()

add_test(NAME Samples.ReadmeShowsFirstPath
  COMMAND ${CMAKE_COMMAND} -DPAGE=${PROJECT_SOURCE_DIR}/README.md -DSAMPLE=${PROJECT_SOURCE_DIR}/samples/first_path.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/page_shows_sample.cmake)
