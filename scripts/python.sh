# shellcheck shell=bash
# The Python package. ./dev reads this file.

readonly python_site=build/python-site

# Runs a command with Python and the package's needs on PATH. A build of the package then has the flags of the release
# build, so ccache serves it. That must not find the environment's own zstd.
with_python() {
    local prefix=$tools/python launcher=''
    conda_environment python python=3.12 pip nanobind=2 scikit-build-core numpy pytest distributed
    if has ccache; then
        launcher=ccache
    fi
    PATH=$prefix/bin:$PATH CXX=${CXX:-c++} CCACHE_BASEDIR=${CCACHE_BASEDIR:-$PWD} \
        CMAKE_BUILD_PARALLEL_LEVEL=$(cores) PIP_ROOT_USER_ACTION=ignore PIP_DISABLE_PIP_VERSION_CHECK=1 \
        SKBUILD_CMAKE_DEFINE="BYWAY_WARNINGS_AS_ERRORS=ON;CMAKE_CXX_COMPILER_LAUNCHER=$launcher;CMAKE_IGNORE_PREFIX_PATH=$prefix" \
        "$@"
}

# Leaves one wheel in build/wheel.
build_wheel() {
    need "${program_packages[@]}"
    rm -rf build/wheel
    with_python pip wheel --quiet --no-index --no-deps --no-build-isolation --wheel-dir build/wheel . >&2
}

# Unpacks a new wheel into $python_site, for PYTHONPATH.
install_wheel() {
    build_wheel
    rm -rf "$python_site"
    with_python pip install --quiet --no-index --no-deps --target "$python_site" build/wheel/*.whl >&2
}

# The stubs are written by the build, so the package's types are checked here and not by lint.
test_python() {
    configure
    compile byway_cli
    install_wheel
    PYTHONPATH=$PWD/$python_site with_python pytest "$@"
    if (($# == 0)); then
        # NumPy's stubs are in the syntax of 3.12, which the Python under mypy may not know.
        MYPYPATH=$python_site with_python_tools mypy --native-parser --python-version 3.12 \
            --python-executable "$tools/python/bin/python" "$python_site/byway" samples/*.py tests/python/typed_use.py
    fi
}

# The extension's own sources are in no build that clang-tidy's driver knows.
lint_extension() {
    local folders
    folders=$(with_python python -c \
        'import nanobind, sysconfig; print(nanobind.include_dir(), sysconfig.get_path("include"), sep="\n")')
    mapfile -t folders <<<"$folders"
    clang-tidy-22 --quiet bindings/python/native/*.cpp -- -std=c++20 -Iinclude "${folders[@]/#/-isystem}"
}
