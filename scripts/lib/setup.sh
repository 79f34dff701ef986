# Installs packages and builds, for the scripts beside this folder. Everything it says goes to standard error, and it
# leaves standard input alone.
# shellcheck shell=bash

root=$(dirname "$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")")
build_dir=$root/build
preset=release
build_packages=(g++ cmake ninja-build pkg-config libsimgrid-dev libboost-dev libcli11-dev libfmt-dev libpng-dev
    libpugixml-dev nlohmann-json3-dev)

is_debian() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

# install_packages NAME...: those of these Debian packages that are missing.
install_packages() {
    if ! is_debian; then
        echo "This is not Debian, so nothing is installed. You need your system's versions of: $*" >&2
        return 0
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
    {
        "${as_root[@]}" apt-get -qq update
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${missing[@]}"
    } </dev/null >&2
}

# use_preset NAME: builds with another preset of CMakePresets.json, in its own folder.
use_preset() {
    preset=$1
    build_dir=$root/build/$1
}

# build TARGET [CMAKE_OPTION...]
build() {
    local target=$1
    shift
    mkdir -p "$build_dir"
    {
        # Several scripts may be started at once.
        if command -v flock >/dev/null; then flock 9; fi
        install_packages "${build_packages[@]}"
        touch "$build_dir/.building"
        cmake -S "$root" --preset "$preset" --log-level WARNING "$@" >/dev/null
        cmake --build "$build_dir" --target "$target" --parallel "$(nproc)"
        mv "$build_dir/.building" "$build_dir/.built"
    } 9>"$build_dir/.lock" </dev/null >&2
}

is_built() {
    [[ -x $build_dir/loadstone && -e $build_dir/.built ]] &&
        [[ -z $(find "$root/sim" "$root/CMakeLists.txt" "$root/CMakePresets.json" -newer "$build_dir/.built" -print -quit) ]]
}
