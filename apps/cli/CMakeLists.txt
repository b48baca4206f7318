find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)

file(GLOB sources CONFIGURE_DEPENDS *.cpp commands/*.cpp maps/*.cpp picture/*.cpp run/*.cpp view/*.cpp)
add_executable(byway_cli ${sources})
byway_compile_options(byway_cli)
set_target_properties(byway_cli PROPERTIES OUTPUT_NAME byway RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(byway_cli PRIVATE .)
target_link_libraries(byway_cli PRIVATE byway::import byway::byway CLI11::CLI11 fmt::fmt
  nlohmann_json::nlohmann_json PkgConfig::cairo)
