# shellcheck shell=bash
# Sourced: the self-contained builds, and the archives and the wheel that are made of them.
set -euo pipefail

# shellcheck source=scripts/dependencies.sh
source "$(dirname "${BASH_SOURCE[0]}")/dependencies.sh"

version=$(sed -n 's/^project(diorama VERSION \([^ ]*\).*/\1/p' "$root/CMakeLists.txt")

# compile_pinned SYSTEM DEPENDENCIES TARGET... builds in $build/pinned/SYSTEM. The ordinary build
# comes first: it gives the compiled shaders, and a command that can compile the examples' own.
compile_pinned() {
    local host=$build options=(-DDIORAMA_TESTS=OFF)
    compile diorama
    build_dependencies "$1" "$2"
    [[ $1 == linux ]] ||
        options=("$(toolchain_of "$1")" "-DCMAKE_CROSSCOMPILING_EMULATOR=$root/test/windows/wine.sh")
    local build=$host/pinned/$1
    configure "${options[@]}" -DCMAKE_INSTALL_LIBDIR=lib "-DDIORAMA_PROGRAM=$host/diorama" \
        "-DDIORAMA_DEPENDENCIES=$host/pinned/$1-dependencies/prefix" "-DDIORAMA_SHADERS=$host/src/vulkan/shaders"
    compile "${@:3}"
}

# make_archive SYSTEM
make_archive() {
    local name=diorama-$version-$1-x86_64 staged=$build/pinned/staged
    local made=$build/dist/$name.tar.gz targets=(diorama diorama_man_page)
    local packing=(czf "$made")
    if [[ $1 == windows ]]; then
        made=$build/dist/$name.zip targets=(diorama)
        packing=(cf "$made" --format=zip)
    fi
    compile_pinned "$1" all "${targets[@]}"
    rm -rf "$staged"
    cmake --install "$build/pinned/$1" --prefix "$staged/$name" --strip >/dev/null
    mkdir -p "$build/dist"
    cmake -E chdir "$staged" cmake -E tar "${packing[@]}" "$name"
    say "made $made"
}

make_wheel() {
    compile_pinned linux all diorama_python
    rm -f "$build"/dist/diorama-*.whl
    /usr/bin/python3 -B -m pip wheel --quiet --no-deps --no-index --no-cache-dir --wheel-dir "$build/dist" \
        --config-settings "build-dir=$build/pinned/linux" "$root"
    say "made" "$build"/dist/diorama-*.whl
}
