#!/usr/bin/env bash
# Installs Diorama outside the checkout, and uses it there as the manual says to.
# Usage: install.sh prefix BUILD   with 'cmake --install'
#        install.sh deb BUILD      by unpacking the Debian package
#        install.sh git            by fetching and building the newest commit
set -Eeuo pipefail
trap 'echo "install.sh:$LINENO: failed: $BASH_COMMAND" >&2' ERR

root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix=$scratch/usr

prepare_sources() {
    cp -r "$root/test/packaging/consumer" source
    cp "$root/test/embedding/scene_only.c" source
    cp "$root/test/cli/models/squares.gltf" model.gltf
    cp "$root/test/cli/models/post.dae" model.dae
    awk '/^```/ && inside {exit} inside; /^```c$/ {inside = 1}' "$root/README.md" >source/first.c
    (($(wc -l <source/first.c) < 25))
}

# Runs a command, which must write the picture named.
draws() {
    rm -f "$1"
    "${@:2}"
    [[ $(file --brief "$1") == 'PNG image data'* ]]
}

# Runs a command on a file that needs the importer, if this build has one.
imports() {
    [[ -z $(find "$scratch" -name diorama-importer) ]] || "$@" model.dae
}

runs_without_vulkan() {
    "$1"
    [[ $(nm "$1") != *dio_vulkan_create* ]]
}

build_consumer() {
    cmake -S source -B "$1" -G Ninja --log-level=WARNING "${@:2}"
    cmake --build "$1" --parallel "$(nproc)"
    draws foxes.png "$1/first_static" model.gltf
    imports "$1/first_static"
    runs_without_vulkan "$1/scene_only"
}

check_program() {
    draws picture.png "$prefix/bin/diorama" render model.gltf -o picture.png --size 64x64 --samples 1
    imports "$prefix/bin/diorama" info
    "$prefix/bin/diorama" compile "$root/examples/shaders/toon.glsl" -o toon.h
    [[ $(ldd "$prefix/bin/diorama") != *libassimp* ]]
    grep -qF '\fB\-\-samples N\fR' "$prefix/share/man/man1/diorama.1"
    grep -q 'Bitstream' "$prefix/share/doc/diorama/copyright-font"
}

check_find_package() {
    build_consumer found "-DCMAKE_PREFIX_PATH=$prefix"
    draws foxes.png found/first_diorama model.gltf
}

check_pkg_config() {
    local libraries flags foreign
    libraries=$(dirname "$(find "$prefix" -name libdiorama.a)")
    export PKG_CONFIG_PATH=$libraries/pkgconfig

    read -ra flags < <(pkg-config --cflags --libs diorama)
    cc -Wall -Werror source/first.c "${flags[@]}" -o first
    LD_LIBRARY_PATH=$libraries draws foxes.png ./first model.gltf
    LD_LIBRARY_PATH=$libraries imports ./first

    read -ra flags < <(pkg-config --cflags --libs --static diorama)
    cc source/{first,own_names}.c "${flags[@]/#-ldiorama/-l:libdiorama.a}" -o first_static
    imports ./first_static

    read -ra flags < <(pkg-config --cflags --libs diorama-scene)
    cc source/{scene_only,own_names}.c -Wl,--no-as-needed "${flags[@]}" -o scene_only
    runs_without_vulkan ./scene_only

    foreign=$(nm --extern-only --defined-only "$libraries/libdiorama.a" |
        awk 'NF == 3 && $2 !~ /[uVW]/ && $3 !~ /^dio_/')
    [[ -z $foreign ]]
}

from_prefix() {
    cmake --install "$1" --prefix "$prefix" >/dev/null
}

from_deb() {
    command -v dpkg-shlibdeps >/dev/null || exit 77
    cpack --config "$1/CPackConfig.cmake" -B package
    dpkg-deb --field package/*.deb Depends | grep libfreetype6 | grep libvulkan1
    dpkg-deb --extract package/*.deb .
}

# One build serves twice: first as a subproject, and then with the program, to be installed.
from_git() {
    build_consumer fetched "-DGIT_URL=file://$root" "-DGIT_COMMIT=$(git -C "$root" rev-parse HEAD)"
    draws foxes.png fetched/first_shared model.gltf
    for unwanted in cli scenes examples test; do
        [[ ! -e fetched/_deps/diorama-build/$unwanted ]]
    done
    cmake fetched --log-level=WARNING -DDIORAMA_PROGRAMS=ON -DDIORAMA_INSTALL=ON
    cmake --build fetched --parallel "$(nproc)"
    from_prefix fetched
}

build=$(realpath "${2:-.}")
cd "$scratch"
prepare_sources
"from_$1" "$build"
check_program
check_find_package
check_pkg_config
