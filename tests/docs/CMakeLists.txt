# Compiles the migration pages' code, taken from the pages themselves.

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
