# Unlike the rest of the library, the readers use exceptions inside, as the libraries under them do. None gets out.
find_package(assimp REQUIRED)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

# Before 1.5.6, zstd has no target that stands for whichever kind was installed.
set(zstd_target zstd::libzstd_static)
if(TARGET zstd::libzstd_shared)
  set(zstd_target zstd::libzstd_shared)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(byway_import STATIC ${sources})
add_library(byway::import ALIAS byway_import)
byway_compile_options(byway_import)
target_include_directories(byway_import PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(byway_import
  PUBLIC byway::byway
  PRIVATE assimp::assimp draco::draco meshoptimizer::meshoptimizer pugixml::pugixml ZLIB::ZLIB ${zstd_target}
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
