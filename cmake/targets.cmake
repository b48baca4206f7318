# Flags for everything that the project compiles. Contraction is off because a fused multiply-add rounds differently,
# and results must have the same bits on every machine.
function(byway_compile_options target)
  string(COMPARE NOTEQUAL "${CMAKE_SYSTEM_NAME}" Emscripten is_relocatable)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    POSITION_INDEPENDENT_CODE ${is_relocatable}
    COMPILE_WARNING_AS_ERROR ${BYWAY_WARNINGS_AS_ERRORS})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off)
  endif()
  if(NOT BYWAY_SIMD)
    target_compile_definitions(${target} PRIVATE BYWAY_NO_SIMD)
  endif()
endfunction()

# A library of the given folders of src/, known to users as byway::${name}. It has no exceptions. It uses no RTTI,
# but leaves that to the game's flags, since one that has it needs the type information of classes such as Journey.
function(byway_library target name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" MODULES)
  list(TRANSFORM arg_MODULES REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/\\1/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${arg_MODULES})
  add_library(${target} STATIC ${sources})
  add_library(byway::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  byway_compile_options(${target})
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  # MinGW's g++ does not align its stack for AVX. Without this option of the assembler, only SSE2 is used.
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    include(CheckCXXCompilerFlag)
    check_cxx_compiler_flag(-Wa,-muse-unaligned-vector-move BYWAY_HAS_UNALIGNED_VECTOR_MOVES)
    if(BYWAY_HAS_UNALIGNED_VECTOR_MOVES)
      target_compile_definitions(${target} PRIVATE BYWAY_UNALIGNED_VECTOR_MOVES)
      list(FILTER sources INCLUDE REGEX "_(256|512)\\.cpp$")
      set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
    endif()
  endif()
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -fno-exceptions -fno-math-errno)
  endif()
  # Once g++ 12 has paired two doubles in a vector, it drops their rounding to floats and back, which changes results.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
endfunction()
