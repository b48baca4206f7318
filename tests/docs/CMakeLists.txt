# Compiles the code of the README and the manual, taken from the pages themselves. That of two migration pages is run too.

# Joins a page's blocks of C++ into PAGE_byway.inc, but for those that start by naming Recast or Detour. Those go into
# PAGE_theirs.inc.
function(byway_extract_code page)
  set(file ${PROJECT_SOURCE_DIR}/docs/${page}.md)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} rest)
  set(byway "")
  set(theirs "")
  while(rest MATCHES "```cpp\n([^`]*)```(.*)")
    set(block "${CMAKE_MATCH_1}")
    set(rest "${CMAKE_MATCH_2}")
    if(block MATCHES "^// (Recast|Detour)")
      string(APPEND theirs "${block}")
    else()
      string(APPEND byway "${block}")
    endif()
  endwhile()
  file(CONFIGURE OUTPUT ${page}_byway.inc CONTENT "@byway@" @ONLY)
  file(CONFIGURE OUTPUT ${page}_theirs.inc CONTENT "@theirs@" @ONLY)
endfunction()

byway_extract_code(recast)
byway_extract_code(godot)

byway_test(byway_docs_tests byway::byway)
target_include_directories(byway_docs_tests SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

find_path(BYWAY_RECAST_HEADERS DetourTileCache.h PATH_SUFFIXES recastnavigation)
if(BYWAY_RECAST_HEADERS)
  add_library(byway_docs_recast OBJECT theirs/recast.cpp)
  byway_compile_options(byway_docs_recast)
  target_include_directories(byway_docs_recast SYSTEM PRIVATE ${BYWAY_RECAST_HEADERS} ${CMAKE_CURRENT_BINARY_DIR})
endif()

# The C++ and C of all the other pages. It is compiled and never run.
if(Python_FOUND)
  enable_language(C)
  file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
  list(FILTER pages EXCLUDE REGEX "/(recast|godot)\\.md$")
  add_custom_command(OUTPUT pages.cpp pages.c
    COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/extract.py ${CMAKE_CURRENT_BINARY_DIR} ${pages}
    DEPENDS extract.py context.hpp ${pages}
    VERBATIM)
  add_library(byway_docs_pages OBJECT pages.cpp pages.c)
  target_compile_features(byway_docs_pages PRIVATE cxx_std_20)
  target_include_directories(byway_docs_pages PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
  set_target_properties(byway_docs_pages PROPERTIES
    C_STANDARD 99 C_EXTENSIONS OFF CXX_EXTENSIONS OFF EXPORT_COMPILE_COMMANDS OFF
    COMPILE_WARNING_AS_ERROR ${BYWAY_WARNINGS_AS_ERRORS})
  # A fragment leaves its variables to the reader, and may return from only some of its branches.
  if(NOT MSVC)
    target_compile_options(byway_docs_pages PRIVATE
      -Wall -Wextra -Wpedantic -Wno-unused-variable -Wno-unused-but-set-variable -Wno-return-type)
  endif()
endif()
