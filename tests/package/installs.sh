# shellcheck shell=bash
# ./dev test packages: installs Byway as users do, outside the checkout, and has each install bake a level and find a
# path. The functions share test_packages' $version and $scratch.

fail() {
    say "FAILED: $*"
    exit 1
}

# Fails unless a thing, which the first argument names, is as expected.
expect() {
    if [[ $2 != "$3" ]]; then
        fail "$1 is '$2', and not '$3'"
    fi
}

# Each game bakes a floor, and crosses 6 by 8 of it.
expect_game() {
    local name=$1 output
    shift
    output=$(cd "$scratch" && "$@") || fail "$name: $output"
    expect "the output of $name" "$output" "Byway $version found a path of length 10.00"
    echo "ok   $name"
}

# Makes a git repository of the working tree, so that changes are tested before they are committed.
make_repository() {
    local in_repository=(git -C "$scratch/byway.git" -c user.name=Test -c user.email=test@example.invalid
        -c commit.gpgSign=false -c tag.gpgSign=false)
    mkdir "$scratch/byway.git"
    git ls-files -z --cached --others --exclude-standard |
        tar --create --null --files-from - --ignore-failed-read --warning=no-failed-read |
        tar --extract --directory "$scratch/byway.git"
    quietly "${in_repository[@]}" init
    quietly "${in_repository[@]}" add --all
    quietly "${in_repository[@]}" commit --message Snapshot
    quietly "${in_repository[@]}" tag "v$version"
}

# Builds one of the projects beside this file in $scratch/build. Further arguments are for its configuration.
build_project() {
    local project=$1
    shift
    CCACHE_BASEDIR=$scratch quietly cmake -S "$scratch/projects/$project" -B "$scratch/build" -G Ninja \
        "-DVERSION=$version" "-DCMAKE_CXX_COMPILER_LAUNCHER=$(command -v ccache)" "$@"
    CCACHE_BASEDIR=$scratch quietly cmake --build "$scratch/build" --parallel "$(cores)"
}

try_find_package() {
    local name=$1 prefix=$2 project
    for project in cpp c import; do
        rm -rf "$scratch/build"
        build_project "$project" -DWAY=find_package "-DCMAKE_PREFIX_PATH=$prefix"
        grep -qF "byway_DIR:PATH=$prefix/" "$scratch/build/CMakeCache.txt" || fail "CMake found another Byway"
        expect_game "$name, find_package, $project" build/game
    done
}

# Compiles the C or C++ file, which follows the name of the module, with the command that follows that.
try_pkg_config_module() {
    local name=$1 prefix=$2 module=$3 source=$4 flags
    shift 4
    local pkg_config=(env -u PKG_CONFIG_PATH "PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig" pkg-config "$module")
    expect "the version of $module.pc" "$("${pkg_config[@]}" --modversion)" "$version"
    read -ra flags < <("${pkg_config[@]}" --cflags --libs)
    quietly "$@" "$scratch/projects/$source" "${flags[@]}" -o "$scratch/game"
    expect_game "$name, pkg-config, $module" env "LD_LIBRARY_PATH=$prefix/lib" ./game
}

try_program() {
    local name=$1 program=$2/bin/byway
    expect "byway --version" "$("$program" --version)" "byway $version"
    quietly "$program" bake "$scratch/floor.obj" -o "$scratch/floor.byway"
    quietly "$program" path "$scratch/floor.byway" --from -3,0,-4 --to 3,0,4
    echo "ok   $name, the program"
    if [[ -f $build/byway-editor.html ]]; then
        quietly env -u BYWAY_EDITOR "$program" view "$scratch/floor.obj" -o "$scratch/floor.html"
        echo "ok   $name, the editor's page"
    fi
}

try_prefix() {
    try_program "$@"
    try_find_package "$@"
    try_pkg_config_module "$@" byway cpp/main.cpp c++ -std=c++20
    try_pkg_config_module "$@" byway-c c/main.c cc -std=c99
    try_pkg_config_module "$@" byway-import-c import/main.c cc -std=c99
}

try_archive() {
    mkdir "$scratch/unpacked"
    tar --extract --file "$packages_folder/byway-$version"-*.tar.gz --directory "$scratch/unpacked"
    mv "$scratch/unpacked"/byway-* "$scratch/moved"
    try_prefix archive "$scratch/moved"
    # So that nothing later can lean on it.
    rm -r "$scratch/moved"
}

# The package that owns each library which the binaries ask for must be among the dependencies.
expect_dependencies() {
    local depends=$1 library owner
    shift
    for library in $(objdump --private-headers "$@" | awk '$1 == "NEEDED" && $2 !~ /byway/ { print $2 }' | sort -u); do
        owner=$(dpkg-query --search "*/$(cc -print-multiarch)/$library" | sed -n '/^diversion/!s/:.*//p' | sed -n 1p)
        if [[ ", $depends," != *", $owner"[,\ ]* ]]; then
            fail "the .deb needs $library, but $owner is not among: $depends"
        fi
    done
    echo "ok   .deb, dependencies"
}

try_deb() {
    local deb=("$packages_folder"/*.deb) prefix=$scratch/deb/usr
    expect "the version of the .deb" "$(dpkg-deb --field "${deb[0]}" Version)" "$version"
    dpkg-deb --extract "${deb[0]}" "$scratch/deb"
    expect_dependencies "$(dpkg-deb --field "${deb[0]}" Depends)" "$prefix/bin/byway" "$prefix"/lib/*.so
    try_prefix .deb "$prefix"
    rm -r "$scratch/deb"
}

# The copy for add_subdirectory lies where FetchContent puts its own, so that ccache serves both.
try_sources() {
    local project copy=$scratch/build/_deps/byway-src
    for project in cpp c; do
        rm -rf "$scratch/build"
        build_project "$project" -DWAY=FetchContent "-DREPOSITORY=file://$scratch/byway.git"
        expect_game "git, FetchContent, $project" build/game
        rm -rf "$scratch/build"
        quietly git clone "file://$scratch/byway.git" "$copy"
        build_project "$project" -DWAY=add_subdirectory "-DSOURCE=$copy"
        expect_game "git, add_subdirectory, $project" build/game
    done
}

# The arguments after the name are for pip. With no index, NumPy and the build's tools come from the Python beneath.
try_pip() {
    local name=$1 python=$scratch/venv/bin/python
    shift
    rm -rf "$scratch/venv"
    quietly with_python python -m venv --system-site-packages --without-pip "$scratch/venv"
    TMPDIR=$scratch CCACHE_BASEDIR=$scratch quietly with_python "$python" -m pip install --no-index --no-cache-dir "$@"
    expect_game "$name, pip, Python" "$python" -I projects/python/main.py
}

# Builds the assembly from a copy of the folder that a game gets, and uses it there.
try_csharp() {
    local folder=$scratch/csharp mcs=(mcs -langversion:7.2 -warnaserror)
    need mono-mcs mono-runtime libmono-system-core4.0-cil
    build_csharp
    cp -r "$csharp/Byway" "$folder"
    quietly "${mcs[@]}" -unsafe -target:library -out:"$folder/Byway.dll" "$folder"/*.cs
    quietly "${mcs[@]}" -r:"$folder/Byway.dll" -out:"$folder/Game.exe" tests/package/csharp/Main.cs
    expect_game "C# folder, Mono" mono "$folder/Game.exe"

    # Mono's compiler has no local functions, so the page's Update becomes a lambda.
    # shellcheck disable=SC2016 # the backquotes are Markdown's
    sed -n '\|^// Byway|,/^```/{/^```/!p;}' docs/unity.md | sed 's/^void Update()$/Action Update = () =>/; s/^}$/};/' |
        sed '\|// THE PAGE|r /dev/stdin' tests/docs/UnityPage.cs >"$scratch/UnityPage.cs"
    quietly "${mcs[@]}" -r:"$folder/Byway.dll" -out:"$folder/UnityPage.exe" "$scratch/UnityPage.cs"
    quietly mono "$folder/UnityPage.exe"
    echo "ok   C# folder, Mono, the code of docs/unity.md"
}

test_packages() {
    local version
    if (($# > 0)); then
        say "test packages takes no arguments"
        exit 2
    fi
    need git
    build_packages
    version=$(project_version)
    scratch=$(cd "$(mktemp -d)" && pwd -P)
    trap 'rm -rf "$scratch"' EXIT
    cp -r tests/package "$scratch/projects"
    cp tests/package/floor.obj "$scratch"
    make_repository

    try_archive
    if is_debian; then
        try_deb
    fi
    try_sources
    try_csharp
    try_pip wheel "$packages_folder/byway-$version"-*.whl
    try_pip git --no-build-isolation "git+file://$scratch/byway.git@v$version"
}
