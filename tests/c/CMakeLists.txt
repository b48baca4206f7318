# Each file is a C99 program, which fails if a check does.
enable_language(C)
file(GLOB sources CONFIGURE_DEPENDS *_test.c ${PROJECT_SOURCE_DIR}/samples/*.c)
if(NOT TARGET byway_import_c)
  list(FILTER sources EXCLUDE REGEX "import_test")
endif()

add_custom_target(byway_c_tests)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(byway_c_${name} ${source})
  add_dependencies(byway_c_tests byway_c_${name})
  set_target_properties(byway_c_${name} PROPERTIES
    C_STANDARD 99 C_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${BYWAY_WARNINGS_AS_ERRORS})
  target_compile_options(byway_c_${name} PRIVATE "$<IF:$<BOOL:${MSVC}>,/W4,-Wall;-Wextra;-Wpedantic>")
  target_compile_definitions(byway_c_${name} PRIVATE BYWAY_LEVELS="${PROJECT_SOURCE_DIR}/levels")
  target_link_libraries(byway_c_${name} PRIVATE byway::c $<TARGET_NAME_IF_EXISTS:byway::import_c> $<$<BOOL:${UNIX}>:m>)
  add_test(NAME C.${name} COMMAND byway_c_${name})
endforeach()

# A library with sanitizers cannot be loaded into Python.
if(Python_FOUND AND TARGET byway_import_c AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING
   AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
  add_test(NAME C.every_function COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/every_function.py)
  set_tests_properties(C.every_function PROPERTIES ENVIRONMENT
    "PYTHONPATH=${PROJECT_SOURCE_DIR}/bindings/generator;BYWAY_LIBRARIES=$<TARGET_FILE_DIR:byway_c>")
endif()
