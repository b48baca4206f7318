# README.md says what is promised here. A program fails if one of its checks does.
set(fixtures ${CMAKE_CURRENT_SOURCE_DIR}/fixtures/0.1)
add_custom_target(byway_release_tests)

function(byway_release_program source)
  cmake_path(GET source STEM name)
  add_executable(byway_release_${name} ${source})
  add_dependencies(byway_release_tests byway_release_${name})
  target_link_libraries(byway_release_${name} PRIVATE ${ARGN})
  if(source MATCHES "\\.cpp$")
    byway_compile_options(byway_release_${name})
  else()
    set_target_properties(byway_release_${name} PROPERTIES
      C_STANDARD 99 C_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${BYWAY_WARNINGS_AS_ERRORS})
    target_compile_options(byway_release_${name} PRIVATE "$<IF:$<BOOL:${MSVC}>,/W4,-Wall;-Wextra;-Wpedantic>")
  endif()
endfunction()

# Each is given the folder of fixtures.
function(byway_release_test source)
  cmake_path(GET source STEM name)
  byway_release_program(${source} ${ARGN})
  add_test(NAME Release.${name} COMMAND byway_release_${name} ${fixtures})
endfunction()

byway_release_test(shooter.cpp byway::byway)
byway_release_test(rts.cpp byway::byway)
byway_release_test(server.cpp byway::byway $<TARGET_NAME_IF_EXISTS:Threads::Threads>)
byway_release_test(tactics.cpp byway::byway)
byway_release_test(platformer.cpp byway::byway)
byway_release_test(defaults.cpp byway::byway)
byway_release_test(saved_files.cpp byway::runtime)

if(TARGET byway_import)
  byway_release_test(scene_files.cpp byway::import)

  # The files that this release writes must hold the same as the old ones.
  byway_release_program(fixtures/make_files.cpp byway::import)
  set(fresh ${CMAKE_CURRENT_BINARY_DIR}/fresh)
  add_test(NAME Release.make_files COMMAND byway_release_make_files ${fixtures} ${fresh})
  add_test(NAME Release.fresh_files COMMAND byway_release_saved_files ${fresh})
  set_tests_properties(Release.make_files PROPERTIES FIXTURES_SETUP fresh_files)
  set_tests_properties(Release.fresh_files PROPERTIES FIXTURES_REQUIRED fresh_files)
endif()

if(TARGET byway_c)
  enable_language(C)
  byway_release_test(c_mesh.c byway::c)
  byway_release_test(c_maps.c byway::c)
endif()
if(TARGET byway_import_c)
  byway_release_test(c_import.c byway::import_c byway::c)
endif()

# The list has the offsets of 64-bit platforms. A library with sanitizers cannot be loaded into Python.
if(Python_FOUND AND TARGET byway_import_c AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_SIZEOF_VOID_P EQUAL 8
   AND NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
  add_test(NAME Release.c_abi
    COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/c_abi.py $<TARGET_FILE_DIR:byway_c>
            ${CMAKE_CURRENT_SOURCE_DIR}/c_abi_0.1.txt)
  set_tests_properties(Release.c_abi PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/bindings/generator)
endif()
