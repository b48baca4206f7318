# The Python package's extension module, which holds the whole library. scikit-build-core builds it.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)

# The C API as objects. Their flags are those of the shared libraries, so that a compiler cache serves both.
set(c_folder ${PROJECT_SOURCE_DIR}/bindings/c)
function(byway_c_objects target pattern)
  file(GLOB sources CONFIGURE_DEPENDS ${c_folder}/${pattern})
  add_library(${target} OBJECT ${sources})
  byway_compile_options(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src ${c_folder})
  target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/Zc:preprocessor,-fno-strict-aliasing>)
endfunction()
byway_c_objects(byway_c_objects *.cpp)
byway_c_objects(byway_import_c_objects import/*.cpp)
if(NOT MSVC)
  target_compile_options(byway_c_objects PRIVATE -fno-exceptions)
endif()

file(GLOB generator CONFIGURE_DEPENDS ../generator/c_api.py ../generator/python*.py)
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/byway/*.h ${PROJECT_SOURCE_DIR}/include/byway/c/*.h)
add_custom_command(OUTPUT tables.cpp _api.py _api.pyi
  COMMAND Python::Interpreter -B ${PROJECT_SOURCE_DIR}/bindings/generator/python.py ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS ${generator} ${headers})

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(_native STABLE_ABI ${sources} ${CMAKE_CURRENT_BINARY_DIR}/tables.cpp)
target_include_directories(_native PRIVATE native)
target_link_libraries(_native PRIVATE byway_c_objects byway_import_c_objects byway::import)
if(LINUX)
  # Another copy of the C API in the process must not take the place of this one.
  file(CONFIGURE OUTPUT exports.map CONTENT "{ global: PyInit_*; local: *; };\n")
  target_link_options(_native PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)
endif()

install(TARGETS _native LIBRARY DESTINATION byway)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_api.py ${CMAKE_CURRENT_BINARY_DIR}/_api.pyi DESTINATION byway)
