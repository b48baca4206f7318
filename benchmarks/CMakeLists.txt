find_package(Boost CONFIG REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# Debian's Recast has no CMake files.
find_path(BYWAY_RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(BYWAY_RECAST_LIBRARY Recast REQUIRED)
find_library(BYWAY_DETOUR_LIBRARY Detour REQUIRED)
find_library(BYWAY_DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)
find_library(BYWAY_TILE_CACHE_LIBRARY DetourTileCache REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(byway_bench ${sources})
byway_compile_options(byway_bench)
set_target_properties(byway_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(byway_bench SYSTEM PRIVATE ${BYWAY_RECAST_INCLUDE_DIR})
target_link_libraries(byway_bench PRIVATE byway::byway byway_import Boost::headers CLI11::CLI11 fmt::fmt
  nlohmann_json::nlohmann_json
  ${BYWAY_RECAST_LIBRARY} ${BYWAY_TILE_CACHE_LIBRARY} ${BYWAY_DETOUR_CROWD_LIBRARY} ${BYWAY_DETOUR_LIBRARY})

set(compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
target_compile_definitions(byway_bench PRIVATE
  BYWAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  BYWAY_BUILD_DESCRIPTION="${CMAKE_SYSTEM_NAME}, ${compiler}, $<CONFIG>, SIMD $<IF:$<BOOL:${BYWAY_SIMD}>,on,off>")

if(BYWAY_BUILD_TESTS)
  add_test(NAME Benchmarks.BakeTheDemoLevelOnBothSides COMMAND byway_bench bake.demo --repeat 1 --json)
  add_test(NAME Benchmarks.SearchAmongObstaclesOnBothSides COMMAND byway_bench mesh.carved_fast --repeat 1 --json)
  add_test(NAME Benchmarks.WalkACrowdOnBothSides COMMAND byway_bench crowd.100 --repeat 1 --json)
  add_test(NAME Benchmarks.SearchAGridOnBothSides COMMAND byway_bench grid.weighted.den520d --repeat 1 --json)
endif()
