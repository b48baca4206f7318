# shellcheck shell=bash
# The API reference, which Doxygen builds from the public headers. ./dev reads this file.

command_reference() {
    local folder=build/reference version
    if (($# > 0)); then
        say "reference takes no arguments"
        exit 2
    fi
    need doxygen python3
    version=$(sed -n 's/^project(byway VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)
    rm -rf "$folder"
    mkdir -p "$folder"
    BYWAY_VERSION=$version BYWAY_REFERENCE=$folder doxygen scripts/reference/Doxyfile
    printf 'Open %s in a browser.\n' "$folder/index.html"
}
