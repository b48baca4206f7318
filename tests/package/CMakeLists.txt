# Uses Byway from another project, as a game would.
set(scratch ${CMAKE_CURRENT_BINARY_DIR}/scratch)
set(prefix ${scratch}/prefix)

# Configures, builds and runs the consumer. Further arguments are for its configuration.
function(byway_consumer_test name way)
  add_test(NAME Package.${name}
    COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/consumer ${scratch}/${way}
      --build-generator ${CMAKE_GENERATOR}
      --build-options --no-warn-unused-cli -DWAY=${way} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
        -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER} ${ARGN}
      --test-command consumer)
  set_tests_properties(Package.${name} PROPERTIES FIXTURES_REQUIRED package)
endfunction()

# What an earlier run left could hide a file that is no longer installed.
add_test(NAME Package.StartsAfresh COMMAND ${CMAKE_COMMAND} -E rm -rf ${scratch})
set_tests_properties(Package.StartsAfresh PROPERTIES FIXTURES_SETUP package)

byway_consumer_test(BuildsAsPartOfAnotherProject fetch -DBYWAY_SOURCE_DIR=${PROJECT_SOURCE_DIR})

if(BYWAY_INSTALL)
  add_test(NAME Package.Installs
    COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix} --config $<CONFIG>)
  set_tests_properties(Package.Installs PROPERTIES FIXTURES_SETUP package DEPENDS Package.StartsAfresh)

  # A library that was built with sanitizers only links with the same flags.
  set(installed -DCMAKE_PREFIX_PATH=${prefix} "-DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS}")
  byway_consumer_test(CoreIsFoundWithoutOtherPackages core ${installed})
  if(TARGET byway_import)
    byway_consumer_test(ImportIsFoundAsAComponent import ${installed})
  endif()
  if(TARGET byway_cli)
    add_test(NAME Package.InstalledProgramRuns COMMAND ${prefix}/${CMAKE_INSTALL_BINDIR}/byway --help)
    set_tests_properties(Package.InstalledProgramRuns PROPERTIES FIXTURES_REQUIRED package)
  endif()
endif()

# Puts the consumer's sources under the project's warnings and linter.
add_library(byway_consumer_sources OBJECT consumer/main.cpp consumer/read_level.cpp)
byway_compile_options(byway_consumer_sources)
target_link_libraries(byway_consumer_sources PRIVATE byway::byway)
