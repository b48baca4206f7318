# shellcheck shell=bash
# Compares the hashes of tests/platforms across compilers and machines. ./dev reads this file.

readonly platform_names=(gcc avx2 sse2 no-avx clang debug arm64 windows wasm)
readonly platform_results=build/platform-results

describe_platform() {
    case $1 in
    gcc) echo "g++, release, the widest vectors that this processor has" ;;
    avx2) echo "g++, release, 256-bit vectors at most" ;;
    sse2) echo "g++, release, 128-bit vectors" ;;
    no-avx) echo "the gcc program on a processor without AVX, under qemu" ;;
    clang) echo "Clang 19, release, free to use AVX2 and FMA everywhere" ;;
    debug) echo "Clang 19, debug, scalar, no extensions, ties sorted backwards" ;;
    arm64) echo "g++ for ARM64, under qemu" ;;
    windows) echo "MinGW, under Wine" ;;
    wasm) echo "Emscripten, under Node" ;;
    *) return 1 ;;
    esac
}

# All but the first two here are presets of tests/platforms/project.
build_platform() {
    local through=() configuring=(cmake) log
    case $1 in
    gcc)
        compile byway_hashes
        return
        ;;
    no-avx)
        need qemu-user
        return
        ;;
    clang) need clang-19 qemu-user ;;
    debug) need clang-19 ;;
    arm64) need g++-aarch64-linux-gnu qemu-user ;;
    windows) need g++-mingw-w64-x86-64-posix wine wine64 ;;
    wasm) through=(with_emscripten) configuring=(emcmake cmake) ;;
    esac
    if ! log=$("${through[@]}" "${configuring[@]}" -S tests/platforms/project --preset "platform-$1" \
        "-DCMAKE_CXX_COMPILER_LAUNCHER=$(command -v ccache)" 2>&1); then
        echo "$log" >&2
        return 1
    fi
    "${through[@]}" cmake --build "build/platform-$1" --parallel "$(cores)" >&2
}

has_avx2() {
    grep -qw avx2 /proc/cpuinfo
}

# Runs a platform's byway_hashes with the arguments that follow.
run_platform() {
    local name=$1 program=build/platform-$1/byway_hashes
    shift
    case $name in
    gcc) "$build/byway_hashes" "$@" ;;
    no-avx) qemu-x86_64 -cpu qemu64 "$build/byway_hashes" "$@" ;;
    clang) if has_avx2; then "$program" "$@"; else qemu-x86_64 -cpu max "$program" "$@"; fi ;;
    arm64) qemu-aarch64 -L /usr/aarch64-linux-gnu "$program" "$@" ;;
    windows)
        mkdir -p "$tools"
        WINEPREFIX=$tools/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' wine "$program.exe" "$@" | tr -d '\r'
        ;;
    wasm) with_emscripten node "$program.cjs" "$@" ;;
    *) "$program" "$@" ;;
    esac
}

# The numbers of threads to try after 1. Emulated and unoptimized programs are many times slower.
more_threads_on() {
    case $1 in
    no-avx | debug | arm64) echo 3 ;;
    *) echo 2 3 4 5 ;;
    esac
}

# Prints the names of the parts that are not the same in two lists of hashes.
differing_parts() {
    sort "$1" "$2" | uniq --unique | cut -d ' ' -f 1 | uniq
}

# Builds and runs one platform, and prints how it compares with the first.
check_platform() {
    local hashes=$platform_results/$1.txt threads parts
    read -ra threads < <(more_threads_on "$1")
    say "$1: $(describe_platform "$1")"
    if ! build_platform "$1"; then
        echo "FAILED to build"
    elif ! run_platform "$1" "${threads[@]}" >"$hashes" || [[ ! -s $hashes ]]; then
        echo "FAILED to run"
    elif parts=$(differing_parts "$platform_results/gcc.txt" "$hashes") && [[ -z $parts ]]; then
        echo same
    else
        echo "DIFFERS in ${parts//$'\n'/ }"
    fi
}

test_platforms() {
    local name names=(gcc) row='%-8s %-10s %7s  %-62s %s\n' rows=() result started status=0
    (($# > 0)) || set -- "${platform_names[@]}"
    for name in "$@"; do
        if ! describe_platform "$name" >/dev/null; then
            say "there is no platform named '$name'; there are: ${platform_names[*]}"
            exit 2
        fi
        [[ " ${names[*]} " == *" $name "* ]] || names+=("$name")
    done
    if [[ $(uname -sm) != "Linux x86_64" ]]; then
        say "the platforms are built from Linux on x86-64; elsewhere, compare what byway_hashes prints"
        exit 1
    fi

    configure tests
    rm -rf "$platform_results"
    mkdir -p "$platform_results"
    for name in "${names[@]}"; do
        started=$SECONDS
        result=$(check_platform "$name") || result="FAILED to build"
        rows+=("$name" "1 $(more_threads_on "$name")" $((SECONDS - started)) "$(describe_platform "$name")" "$result")
        [[ $result == same ]] || status=1
        # The others would have nothing to be compared with.
        [[ $name != gcc || $result == same ]] || break
    done

    # shellcheck disable=SC2059
    printf "$row" Name Threads Seconds Build Hashes "${rows[@]}"
    if ! has_avx2; then
        echo "This processor has no AVX2, so gcc and avx2 used 128-bit vectors too."
    elif ! grep -qw avx512_vbmi2 /proc/cpuinfo; then
        echo "This processor lacks the AVX-512 that Byway asks for, so the 512-bit code was not run."
    fi
    echo "The hashes are in $platform_results."
    return "$status"
}
