# byway.wasm: the C API with the small build of import. It needs none of Emscripten's JavaScript.
file(GLOB sources CONFIGURE_DEPENDS ../c/*.cpp ../c/import/*.cpp)
list(FILTER sources EXCLUDE REGEX "/world\\.cpp$")
add_executable(byway_wasm ${sources})
byway_compile_options(byway_wasm)
set_target_properties(byway_wasm PROPERTIES
  OUTPUT_NAME byway SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(byway_wasm PRIVATE ${PROJECT_SOURCE_DIR}/src ../c)
target_link_libraries(byway_wasm PRIVATE byway::import)

# What has no hot loops is made small.
target_compile_options(byway_wasm PRIVATE -Oz -fno-strict-aliasing -fno-exceptions)
target_compile_options(byway_import PRIVATE -Oz)
set(cold explain/* scene/* bake/* */*file */draw mesh/mesh_bytes mesh/draft mesh/edit mesh/header mesh/nav_mesh mesh/link
  crowd/snapshot crowd/crowd jump/jump_map jump/upkeep jump/spans tasks/spots)
list(TRANSFORM cold REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/\\1.cpp")
file(GLOB cold ${cold})
set_source_files_properties(${cold} DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTIES COMPILE_OPTIONS -Oz)

target_link_options(byway_wasm PRIVATE
  --no-entry -sSTANDALONE_WASM -sEXPORTED_FUNCTIONS=_malloc,_free -sALLOW_TABLE_GROWTH
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=2MB -sFILESYSTEM=0 -Wno-version-check
  LINKER:--fatal-warnings)
