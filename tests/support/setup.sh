# shellcheck shell=bash disable=SC2034
# Shared by tests/run, docs/examples/run, benchmarks/run and .ci/run: finds or installs what they need.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cache=${PREFLIGHT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/preflight}
jobs=$(getconf _NPROCESSORS_ONLN)
cd "$root" || exit 1

is_debian() { command -v dpkg-query >/dev/null && command -v apt-get >/dev/null; }

# Installs the Debian packages that are missing.
need_packages() {
    local missing=() package as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == *installed* &&
            $(dpkg-query -W -f '${db:Status-Status}' "$package") != not-installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ! is_debian || { ((EUID != 0)) && ! command -v sudo >/dev/null; }; then
        echo "This needs Debian's packages: ${missing[*]}" >&2
        exit 1
    fi
    echo "Installing ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

has_header() { echo "#if !__has_include(<$1>)"$'\n#error\n#endif' | "${CXX:-c++}" -x c++ -E - >/dev/null 2>&1; }

# A compiler, Meson, the libraries and Python's headers. Sets system_python. Away from Debian, lists what is missing.
need_basics() {
    if is_debian; then
        need_packages g++ meson ninja-build pkg-config libboost-dev doctest-dev nlohmann-json3-dev libtomlplusplus-dev \
            python3-dev python3-venv python3-jsonschema
        system_python=${PYTHON:-/usr/bin/python3}
        return
    fi
    local missing=() tool header
    system_python=${PYTHON:-$(command -v python3 || true)}
    for tool in "${CXX:-c++}" meson ninja pkg-config python3; do
        command -v "$tool" >/dev/null || missing+=("the program $tool")
    done
    for header in boost/hana.hpp doctest/doctest.h nlohmann/json.hpp toml++/toml.h; do
        has_header "$header" || missing+=("the header $header")
    done
    pkg-config --exists python3-embed 2>/dev/null || missing+=("Python's headers and libpython (python3-embed.pc)")
    ((${#missing[@]})) || return 0
    printf 'Missing: %s\n' "${missing[@]}" >&2
    exit 1
}

# need_conda NAME [micromamba arguments]: a conda-forge environment in $cache/NAME.
need_conda() {
    local prefix=$cache/$1
    shift
    [[ -e $prefix/.complete ]] && return 0
    if ! command -v micromamba >/dev/null; then
        echo "Missing: the program micromamba, which installs $* from conda-forge" >&2
        exit 1
    fi
    echo "Installing $* from conda-forge"
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
    touch "$prefix/.complete"
}

# pybind11 as users get it today, and nanobind.
need_binding_libraries() {
    need_conda bindings --no-deps pybind11-global nanobind
}

need_benchmark_peers() {
    need_packages clang-19 pybind11-dev libcli11-dev libcxxopts-dev libabsl-dev libboost-program-options-dev
}

# What tests/run --all adds.
need_everything() {
    need_packages python3.11-dbg libpython3.11-dbg clang-19 libclang-rt-19-dev llvm-19 pybind11-dev virtualenv \
        libexpat1-dev zlib1g-dev cmake git g++-mingw-w64-x86-64-posix wine wine64 musl
    need_conda python-3.12 'python=3.12'
    need_conda python-3.13 'python=3.13=*_cp313'
    need_conda python-3.14 'python=3.14=*_cp314'
    need_conda python-3.14t 'python=3.14=*_cp314t'
    need_conda python-3.15 'python=3.15=*_cp315'
    need_conda windows-3.13 --platform win-64 'python=3.13=*_cp313'
    CONDA_OVERRIDE_OSX=11.0 need_conda macos-3.14 --platform osx-arm64 --no-deps 'python=3.14=*_cp314'
    need_conda zig zig
    need_conda tools uv ruff
    need_conda compilers gxx_linux-64 clangxx libcxx-devel libboost-headers doctest
    need_binding_libraries
    export PATH=$PATH:$cache/tools/bin PREFLIGHT_CACHE=$cache
}

# configure DIRECTORY [meson options]
configure() {
    local directory=$1 again=()
    shift
    [[ -e $directory/build.ninja ]] && again=(--reconfigure)
    mkdir -p "$directory"
    meson setup "${again[@]}" "$directory" "$@" >"$directory/setup.log" 2>&1 || {
        cat "$directory/setup.log" >&2
        exit 1
    }
}
