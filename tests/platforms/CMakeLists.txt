file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(byway_hashes ${sources})
byway_compile_options(byway_hashes)
set_target_properties(byway_hashes PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
target_link_libraries(byway_hashes PRIVATE byway::byway)
if(EMSCRIPTEN)
  # The project's package.json would have Node take a .js file for a module.
  set_target_properties(byway_hashes PROPERTIES SUFFIX .cjs)
  target_link_options(byway_hashes PRIVATE -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sEXIT_RUNTIME -Wno-version-check)
endif()

add_test(NAME Platforms.OneToFiveThreadsGiveTheSameBits COMMAND byway_hashes)
