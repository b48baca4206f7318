# shellcheck shell=bash
# The JavaScript package and the editor. ./dev reads this file.

with_emscripten() {
    if has emcmake; then
        "$@"
        return
    fi
    conda_environment emscripten emscripten=4.0.9
    # That package comes with a Binaryen that is too old for it.
    conda_environment binaryen binaryen=121
    EM_BINARYEN_ROOT=$tools/binaryen micromamba run --prefix "$tools/emscripten" "$@"
}

install_node_packages() {
    if ! has npm; then
        say "this needs Node.js 20.19 or later, with npm"
        exit 1
    fi
    if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
        npm ci --silent --ignore-scripts --no-audit --no-fund >&2
    fi
}

build_wasm() {
    local log
    configure
    if ! log=$(with_emscripten emcmake cmake --preset wasm "-DCMAKE_CXX_COMPILER_LAUNCHER=$(command -v ccache)" 2>&1); then
        echo "$log" >&2
        exit 1
    fi
    with_emscripten cmake --build --preset wasm --parallel "$(cores)" >&2
}

# The editor's examples are packed by the program, so that is built too.
build_web() {
    install_node_packages
    build_wasm
    compile byway_cli
    npm run --silent build >&2
}

test_web() {
    if ! has chromium && [[ -z ${CHROMIUM:-} ]]; then
        need chromium
    fi
    build_web
    node --test --test-concurrency=1 "$@" tests/web/*.test.js
}

# The editor's types come from the package's, which are written from the C headers. None of that needs Emscripten.
lint_web() {
    install_node_packages
    npm run --silent --workspace byway types && npm run --silent lint
}

command_view() {
    local page=build/demo.html
    build_web
    show "$build/byway" view levels/demo.json -o "$page"
    if has xdg-open && [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
        xdg-open "$page"
    elif [[ $OSTYPE == darwin* ]]; then
        open "$page"
    else
        printf 'Open %s in a browser.\n' "$PWD/$page"
    fi
}
