# Each file in samples/ is a whole program. Running them as tests keeps the documentation's code true.
file(GLOB samples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/samples/*.cpp)

find_package(Bullet QUIET)
if(NOT BULLET_FOUND)
  message(STATUS "Bullet was not found, so the sample bullet_shooter is left out")
  list(FILTER samples EXCLUDE REGEX "/bullet_shooter\\.cpp$")
endif()

find_package(box2d QUIET)
if(NOT box2d_FOUND)
  message(STATUS "Box2D was not found, so the sample cover is left out")
  list(FILTER samples EXCLUDE REGEX "/cover\\.cpp$")
endif()

foreach(sample IN LISTS samples)
  cmake_path(GET sample STEM name)
  add_executable(byway_sample_${name} ${sample})
  byway_compile_options(byway_sample_${name})
  set_target_properties(byway_sample_${name} PROPERTIES
    OUTPUT_NAME ${name}
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/samples)
  target_link_libraries(byway_sample_${name} PRIVATE byway::byway)
  # That one needs a baked world, so the program's tests run it.
  if(NOT name STREQUAL walk_world)
    add_test(NAME Samples.${name} COMMAND byway_sample_${name})
  endif()
endforeach()

target_link_libraries(byway_sample_server PRIVATE Threads::Threads)
if(BULLET_FOUND)
  target_include_directories(byway_sample_bullet_shooter SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
  target_link_libraries(byway_sample_bullet_shooter PRIVATE ${BULLET_LIBRARIES})
endif()
if(box2d_FOUND)
  target_link_libraries(byway_sample_cover PRIVATE box2d::box2d)
endif()

function(byway_page_shows_sample name page sample)
  add_test(NAME Samples.${name}
    COMMAND ${CMAKE_COMMAND} -DPAGE=${PROJECT_SOURCE_DIR}/${page} -DSAMPLE=${PROJECT_SOURCE_DIR}/samples/${sample}
            -P ${PROJECT_SOURCE_DIR}/cmake/page_shows_sample.cmake)
endfunction()

byway_page_shows_sample(ReadmeShowsFirstPath README.md first_path.cpp)
byway_page_shows_sample(TutorialShowsChase docs/tutorial.md chase.cpp)
byway_page_shows_sample(CPageShowsFirstPath docs/c.md first_path.c)
byway_page_shows_sample(CsharpPageShowsChase docs/csharp.md Chase.cs)
