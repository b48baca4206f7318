# The library and byway_hashes alone, for other compilers and machines. `./dev test platforms` builds the presets here.
cmake_minimum_required(VERSION 3.25)
project(byway_platforms LANGUAGES CXX)

option(UNITY "Compile groups of sources as one file each" OFF)
option(OTHER_COMPILER "Read other_compiler.hpp before each of the library's sources" OFF)
set(VECTOR_BITS "" CACHE STRING "The widest vectors that the library may choose at run time")

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../../)
add_subdirectory(${root} byway)
add_subdirectory(.. hashes)

if(UNITY)
  include(${root}cmake/unity.cmake)
endif()
if(OTHER_COMPILER)
  foreach(target byway_runtime byway)
    target_compile_options(${target} PRIVATE "SHELL:-include \"${PROJECT_SOURCE_DIR}/other_compiler.hpp\"")
  endforeach()
endif()
if(VECTOR_BITS)
  set_property(SOURCE ${root}src/bake3d/vector_width.cpp TARGET_DIRECTORY byway
    APPEND PROPERTY COMPILE_DEFINITIONS BYWAY_MAX_VECTOR_BITS=${VECTOR_BITS})
endif()
if(WIN32)
  add_library(byway_windows_headers OBJECT windows_headers.cpp)
  byway_compile_options(byway_windows_headers)
  target_link_libraries(byway_windows_headers PRIVATE byway::byway)
endif()
