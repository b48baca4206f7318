find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp commands/*.cpp)
add_executable(byway_cli ${sources})
byway_compile_options(byway_cli)
set_target_properties(byway_cli PROPERTIES OUTPUT_NAME byway RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(byway_cli PRIVATE .)
target_link_libraries(byway_cli PRIVATE $<TARGET_NAME_IF_EXISTS:byway::import> byway::byway CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)

if(BYWAY_INSTALL)
  install(TARGETS byway_cli)
endif()
