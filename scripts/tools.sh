# shellcheck shell=bash
# Programs that Debian lacks, from conda-forge. ./dev reads this file.

readonly tools=${XDG_CACHE_HOME:-$HOME/.cache}/byway

# Makes the environment $tools/NAME, with the packages that follow the name, unless it is there already.
conda_environment() {
    local prefix=$tools/$1
    shift
    if [[ -f $prefix/byway-packages && $(<"$prefix/byway-packages") == "$*" ]]; then
        return
    fi
    if ! has micromamba; then
        say "this needs $*; install micromamba, which fetches them from conda-forge, or put them on PATH"
        exit 1
    fi
    say "installing $* in $prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2
    echo "$*" >"$prefix/byway-packages"
}

# Runs a command with Ruff and mypy on PATH.
with_python_tools() {
    if has ruff && has mypy; then
        "$@"
    else
        conda_environment python-tools python=3.11 ruff=0.16 mypy=2
        PATH=$tools/python-tools/bin:$PATH "$@"
    fi
}

lint_python() {
    with_python_tools ruff format --quiet --check && with_python_tools ruff check --quiet && with_python_tools mypy
}
