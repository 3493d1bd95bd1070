#!/usr/bin/env bash
# Usage: linux_archive.sh BUILD ARCHIVE
# Uses the archive alone, with this machine's copies of Diorama's dependencies hidden. The game's
# picture stays in BUILD/pinned/game.png.
if [[ ! ${HIDES_DEPENDENCIES:-} ]]; then
    HIDES_DEPENDENCIES=1 exec unshare --map-root-user --mount "$0" "$@"
fi

# shellcheck source=test/packaging/archive.sh
source "$(dirname "$0")/archive.sh"
build=$1
libraries=$(cc -print-multiarch)
libraries=/usr/lib/$libraries

needs() { readelf --dynamic "$1" | sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p'; }
hide_library() { [[ ! -e $libraries/$1 ]] || mount --bind /dev/null "$(realpath "$libraries/$1")"; }

# The compiler and the driver need those that are left. X's own tools need FreeType.
hide_dependencies() {
    local name
    for name in $(needs "$build/diorama" && needs "$build/diorama-importer" && needs "$build/diorama-tracer.so"); do
        [[ $name =~ ^(ld-|lib(c|m|gcc_s|stdc\+\+|zstd|freetype)\.) ]] || hide_library "$name"
    done
    for name in /usr/include/{GL,GLFW,vulkan,cglm} "$libraries/cmake/glfw3"; do
        [[ ! -d $name ]] || mount -t tmpfs none "$name"
    done
}

check_binaries() {
    local file
    is_under_15_mb "$archive/lib/libdiorama.so"
    for file in "$archive"/{bin/diorama,lib/libdiorama.so,lib/diorama/*}; do
        [[ ! $(needs "$file" | grep -vE '^(ld-linux-x86-64|libc|libm|libdiorama)\.so' || true) ]]
        [[ $file != *.so || ! $(nm --dynamic --defined-only "$file" | grep -v ' dio_' || true) ]]
    done
}

# Mesa's drivers need these themselves, so the ray tracer draws.
without_a_display() {
    hide_library libX11.so.6
    hide_library libwayland-client.so.0
    "$archive/bin/diorama" render squares.gltf --engine trace --size 8x8 -o off_screen.png
    says 'there is no display' "$archive/bin/diorama" view squares.gltf
}

without_vulkan() {
    hide_library libvulkan.so.1
    says 'install the Vulkan loader' "$archive/bin/diorama" devices
    says 'install the Vulkan loader' embers/picture
    "$archive/bin/diorama" render squares.gltf --engine trace --size 8x8 -o traced.png
}

# Runs a check in a mount namespace of its own, so that what it hides comes back.
apart() {
    unshare --mount bash -ec "$(declare -p archive libraries && declare -f hide_library says "$1"); $1"
}

unpack "$2"
"$root/test/cli/wayland.sh" "$archive/bin/diorama"
hide_dependencies
check_binaries
check_optional_files "$archive/lib/diorama" .so '' "$archive/bin/diorama"

eval "flags=($(PKG_CONFIG_PATH=$archive/lib/pkgconfig pkg-config --cflags --libs diorama))"
# shellcheck disable=SC2154 # eval sets it
cc -Wall -Werror first.c "${flags[@]}" -o first
# shellcheck disable=SC2119 # their arguments are optional
{
    build_examples
    build_game
}
./first squares.gltf
(cd examples && ./ray_casts >/dev/null)
apart without_a_display
apart without_vulkan

rm -r "$archive"
xvfb-run --auto-servernum "--server-args=-noreset -screen 0 640x480x24" "$root/test/cli/game.sh" embers/game
embers/plus
embers/picture
cp game.png "$build/pinned/game.png"
echo "The archive for Linux works alone."
