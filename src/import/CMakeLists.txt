# Unlike the rest of the library, the readers use exceptions inside, as the libraries under them do. None gets out.
option(BYWAY_IMPORT_LITE "Build byway::import with only nlohmann-json, and without the disk" OFF)

if(EMSCRIPTEN)
  # The host's copy serves, since it is only headers. The other headers in its folder must stay out of sight.
  find_path(json_folder nlohmann/json.hpp PATHS /usr/include /usr/local/include /opt/homebrew/include
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(COPY ${json_folder}/nlohmann DESTINATION json)
  add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)
  target_include_directories(nlohmann_json::nlohmann_json INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/json)
else()
  find_package(nlohmann_json 3.11 REQUIRED)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(BYWAY_IMPORT_LITE)
  list(FILTER sources EXCLUDE REGEX "/(assimp|disk|fbx_[a-z]+|gather|gltf[a-z_]*|[a-z]+_guard|tiled_compression|xml)\\.cpp$")
  list(APPEND sources lite/absent.cpp)
else()
  file(GLOB world_sources CONFIGURE_DEPENDS world/*.cpp)
  list(APPEND sources ${world_sources})
endif()

add_library(byway_import STATIC ${sources})
add_library(byway::import ALIAS byway_import)
byway_compile_options(byway_import)
target_include_directories(byway_import PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(byway_import PUBLIC byway::byway PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

if(NOT BYWAY_IMPORT_LITE)
  find_package(assimp REQUIRED)
  find_package(draco REQUIRED)
  find_package(meshoptimizer REQUIRED)
  find_package(pugixml REQUIRED)
  find_package(ZLIB REQUIRED)
  find_package(zstd REQUIRED)

  # Before 1.5.6, zstd has no target that stands for whichever kind was installed.
  set(zstd_target zstd::libzstd_static)
  if(TARGET zstd::libzstd_shared)
    set(zstd_target zstd::libzstd_shared)
  endif()

  target_link_libraries(byway_import
    PRIVATE assimp::assimp draco::draco meshoptimizer::meshoptimizer pugixml::pugixml ZLIB::ZLIB ${zstd_target})
endif()
