# Compiles groups of sources as one file each, which takes a fraction of the time. It is for builds that are seldom
# warm. Turn it on with -DCMAKE_PROJECT_byway_INCLUDE=cmake/unity.cmake.
#
# CMake's own unity builds do not keep files apart whose private names clash, and their absolute paths keep clones in
# other folders from sharing ccache.
find_package(Python REQUIRED COMPONENTS Interpreter)

# Writes a source that includes the given ones, and returns its path.
function(byway_write_group result target)
  set(folder ${PROJECT_BINARY_DIR}/groups)
  set(text "")
  foreach(file IN LISTS ARGN)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${folder})
    string(APPEND text "#include \"${file}\"\n")
  endforeach()
  cmake_path(GET ARGV2 PARENT_PATH module)
  cmake_path(GET module FILENAME module)
  cmake_path(GET ARGV2 FILENAME first)
  set(path ${folder}/${target}_${module}_${first})
  file(CONFIGURE OUTPUT ${path} CONTENT "${text}")
  set(${result} ${path} PARENT_SCOPE)
endfunction()

function(byway_group_target target)
  get_property(sources TARGET ${target} PROPERTY SOURCES)
  set(plain "")
  foreach(source IN LISTS sources)
    if(IS_ABSOLUTE ${source} AND source MATCHES "\\.cpp$" AND EXISTS ${source})
      get_property(options SOURCE ${source} TARGET_DIRECTORY ${target} PROPERTY COMPILE_OPTIONS)
      get_property(definitions SOURCE ${source} TARGET_DIRECTORY ${target} PROPERTY COMPILE_DEFINITIONS)
      if(NOT options AND NOT definitions)
        list(APPEND plain ${source})
      endif()
    endif()
  endforeach()
  list(LENGTH plain count)
  if(count LESS 2)
    return()
  endif()

  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${plain})
  execute_process(COMMAND ${Python_EXECUTABLE} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/unity_groups.py ${plain}
    OUTPUT_VARIABLE lines OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\n" ";" groups "${lines}")
  foreach(group IN LISTS groups)
    string(REPLACE "|" ";" files "${group}")
    byway_write_group(unit ${target} ${files})
    list(REMOVE_ITEM sources ${files})
    list(APPEND sources ${unit})
  endforeach()
  set_property(TARGET ${target} PROPERTY SOURCES ${sources})
  # One file's local name may now hide another's constant, and its private types no longer look private.
  target_compile_options(${target} PRIVATE -Wno-shadow $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
endfunction()

function(byway_group_folder folder)
  get_property(targets DIRECTORY ${folder} PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    byway_group_target(${target})
  endforeach()
  get_property(children DIRECTORY ${folder} PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    byway_group_folder(${child})
  endforeach()
endfunction()

cmake_language(DEFER CALL byway_group_folder ${PROJECT_SOURCE_DIR})
