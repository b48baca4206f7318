# shellcheck shell=bash
# The packages that users install, and the workflow that makes them. ./dev reads this file.

readonly packages_folder=build/packages

# The one version number, from which all others come or against which they are tested.
project_version() {
    sed -n 's/^project(byway VERSION \([0-9.]*\) .*/\1/p' CMakeLists.txt
}

# Runs a program, and shows its output only if it fails.
quietly() {
    local log
    if ! log=$("$@" 2>&1); then
        echo "$log" >&2
        say "this failed: $*"
        exit 1
    fi
}

build_native_packages() {
    local generators=TGZ
    if is_debian; then
        need dpkg-dev file
        generators='TGZ;DEB'
    fi
    configure
    compile byway_cli byway_c byway_import_c
    if [[ ! -f $build/byway-editor.html ]]; then
        say "the editor has not been built, so the packages will lack it; ./dev build web builds it"
    fi
    quietly cpack --config "$build/CPackConfig.cmake" -G "$generators" -B "$PWD/$packages_folder"
    rm -r "$packages_folder/_CPack_Packages"
}

build_packages() {
    rm -rf "$packages_folder"
    build_native_packages
    build_wheel
    cp build/wheel/*.whl "$packages_folder"
}

command_package() {
    case $* in
    '') build_packages ;;
    npm)
        # First, since it also builds the editor that the others hold.
        build_web
        build_packages
        quietly npm pack --workspace byway --pack-destination "$packages_folder"
        ;;
    *)
        say "package takes 'npm', or no argument"
        exit 2
        ;;
    esac
    printf '%s\n' "$packages_folder"/*
}

lint_workflows() {
    if has actionlint; then
        actionlint .github/workflows/*.yml
    else
        conda_environment actionlint actionlint=1.7
        "$tools/actionlint/bin/actionlint" .github/workflows/*.yml
    fi
}
