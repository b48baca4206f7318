# shellcheck shell=bash
# The fuzzers, which fuzz/README.md describes. ./dev reads this file.

readonly fuzz_build=build/fuzz
readonly fuzz_packages=(clang-22 libclang-rt-22-dev llvm-22 lld-22)
readonly fuzz_flags=(
    -O1 -g1 '-fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow' -fno-sanitize=vptr
    -fno-sanitize-recover=all -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS
)

build_fuzzer() {
    need "${program_packages[@]}" "${fuzz_packages[@]}"
    export CCACHE_BASEDIR=$PWD
    # This build type has no flags of its own, so assertions stay on.
    cmake -S . -B "$fuzz_build" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_CXX_COMPILER_LAUNCHER=ccache "-DCMAKE_CXX_FLAGS=${fuzz_flags[*]}" \
        -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld -DBYWAY_BUILD_FUZZERS=ON -DBYWAY_BUILD_TESTS=OFF -DBYWAY_BUILD_CLI=OFF \
        -DBYWAY_BUILD_C=OFF -DBYWAY_INSTALL=OFF "-DCMAKE_PROJECT_byway_INCLUDE=$PWD/cmake/unity.cmake" >&2
    cmake --build "$fuzz_build" --parallel "$(cores)" --target byway_fuzz >&2
}

# Prints a line of figures, or else the report of a find.
fuzz_target() {
    local target=$1 seconds=$2 home=${XDG_CACHE_HOME:-$HOME/.cache}/byway/fuzz
    local log=$home/$target.log seeds=$fuzz_build/seeds/$target options=() status=0 TIMEFORMAT='%0U %0S' user system
    mkdir -p "$home/corpus/$target" "$home/finds/$target"
    if [[ -f fuzz/dictionaries/$target.dict ]]; then
        options+=("-dict=fuzz/dictionaries/$target.dict")
    fi
    # The program limits the time of an input itself.
    { time UBSAN_OPTIONS=print_stacktrace=1 ASAN_OPTIONS=malloc_context_size=2:quarantine_size_mb=32 \
        "$fuzz_build/fuzz/byway_fuzz" "--target=$target" "--seconds=$seconds" "--seeds=$seeds" "${options[@]}" \
        -timeout=0 -rss_limit_mb=2048 -max_len=32768 -entropic_scale_per_exec_time=1 -report_slow_units=1000000 \
        -print_final_stats=1 "-artifact_prefix=$home/finds/$target/" "$home/corpus/$target" "$seeds" \
        >"$log" 2>&1; } 2>"$log.time" || status=$?
    read -r user system <"$log.time"
    printf '%-9s %5d s %9d runs %6d edges\n' "$target" $((user + system)) \
        "$(awk '/^stat::number_of_executed_units/ { runs = $2 } END { print runs + 0 }' "$log")" \
        "$(awk '$3 == "cov:" { edges = $4 } END { print edges + 0 }' "$log")"
    if ((status != 0)); then
        grep -E 'broken promise|runtime error|Assertion|ERROR|^ +#[0-9] |Test unit written' "$log" >&2 || true
        say "$target failed; all of its output is in $log"
    fi
    return "$status"
}

command_fuzz() {
    local seconds=600 chosen=() known target status=0
    while (($# > 0)); do
        if [[ $1 == --seconds && ${2:-} =~ ^[1-9][0-9]*$ ]]; then
            seconds=$2
            shift
        elif [[ $1 == -* ]]; then
            say "usage: ./dev fuzz [TARGET]... [--seconds N]"
            exit 2
        else
            chosen+=("$1")
        fi
        shift
    done
    build_fuzzer
    mapfile -t known < <("$fuzz_build/fuzz/byway_fuzz" --list)
    for target in "${chosen[@]}"; do
        if [[ " ${known[*]} " != *" $target "* ]]; then
            say "there is no target named '$target'; there are: ${known[*]}"
            exit 2
        fi
    done
    if ((${#chosen[@]} == 0)); then
        chosen=("${known[@]}")
    fi
    for target in "${chosen[@]}"; do
        fuzz_target "$target" "$seconds" || status=1
    done
    return "$status"
}
