# The installed package's "import" component. It is a static library, so its users link what it links.
include("${CMAKE_CURRENT_LIST_DIR}/byway-import-targets.cmake")
set(byway_import_FOUND TRUE)
