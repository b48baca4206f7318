# The C API: shared libraries that export its functions, and nothing else.
function(byway_c_library target name headers)
  add_library(${target} SHARED ${ARGN})
  add_library(byway::${name} ALIAS ${target})
  byway_compile_options(${target})
  # C programs must not be asked for C++20.
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name} INTERFACE_COMPILE_FEATURES ""
    VERSION ${PROJECT_VERSION} SOVERSION 0
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
  # Arrays of C points are read as C++ ones.
  target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/Zc:preprocessor,-fno-strict-aliasing>)

  # Hidden visibility is not enough, since the standard library's templates ask to be exported.
  if(WIN32)
    set(names EXPORTS)
    foreach(header IN LISTS headers)
      file(READ ${header} text)
      string(REGEX MATCHALL "\nBYWAY_API [^(]*\\(" declarations "${text}")
      list(TRANSFORM declarations REPLACE "^.*[ \n](byway_[a-z0-9_]+)\\($" "\\1")
      list(APPEND names ${declarations})
    endforeach()
    list(JOIN names "\n" names)
    file(CONFIGURE OUTPUT ${target}.def CONTENT "${names}\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}.def)
  elseif(APPLE)
    target_link_options(${target} PRIVATE "LINKER:-exported_symbol,_byway_*")
    set_target_properties(${target} PROPERTIES INSTALL_RPATH @loader_path)
  else()
    file(CONFIGURE OUTPUT exports.map CONTENT "{ global: byway_*; local: *; };\n")
    target_link_options(${target} PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN)
  endif()
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB headers ${PROJECT_SOURCE_DIR}/include/byway/c/*.h)
byway_c_library(byway_c c "${headers};${CMAKE_CURRENT_SOURCE_DIR}/handles.hpp" ${sources})
target_link_libraries(byway_c PRIVATE byway::byway)
if(NOT MSVC)
  target_compile_options(byway_c PRIVATE -fno-exceptions)
endif()

if(TARGET byway_import)
  file(GLOB sources CONFIGURE_DEPENDS import/*.cpp)
  set(headers ${PROJECT_SOURCE_DIR}/include/byway/import.h ${PROJECT_SOURCE_DIR}/include/byway/world.h)
  byway_c_library(byway_import_c import_c "${headers}" ${sources} adapt.cpp)
  target_link_libraries(byway_import_c PUBLIC byway_c PRIVATE byway::import)
endif()
