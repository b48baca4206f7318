# shellcheck shell=bash
# The tests, under sanitizers. ./dev reads this file.

# Builds a preset, and runs its tests with the arguments that follow.
test_sanitizer_preset() {
    local preset=$1 log
    shift
    if ! log=$(cmake --preset "$preset" "-DCMAKE_CXX_COMPILER_LAUNCHER=$(command -v ccache)"); then
        echo "$log" >&2
        return 1
    fi
    # Debug information names the build folder, which would keep clones in other folders from sharing the cache.
    CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1 cmake --build --preset "$preset" --parallel "$(cores)" >&2 &&
        ctest --preset "$preset" --parallel "$(cores)" "$@"
}

test_sanitizers() {
    local presets=(sanitize sanitize-threads) preset status=0
    case ${1:-} in
    address) presets=(sanitize) && shift ;;
    thread) presets=(sanitize-threads) && shift ;;
    '' | -*) ;;
    *)
        say "test sanitizers takes 'address', 'thread' or neither, and then CTest's arguments"
        exit 2
        ;;
    esac
    need "${program_packages[@]}" "${test_packages[@]}"
    for preset in "${presets[@]}"; do
        test_sanitizer_preset "$preset" "$@" || status=1
    done
    return "$status"
}
