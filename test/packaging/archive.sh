# shellcheck shell=bash
# Sourced: what is asked of either archive. Each is unpacked in a folder with a space in its name.
set -Eeuo pipefail
trap 'echo "${BASH_SOURCE[0]##*/}:$LINENO: failed: $BASH_COMMAND" >&2' ERR

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
archive="$scratch/an archive"
export GALLIVM_PERF=nopt

unpack() {
    cmake -E chdir "$scratch" cmake -E tar xf "$1"
    mv "$scratch"/diorama-* "$archive"
    cd "$scratch"
    cp "$root"/test/cli/models/{squares.gltf,post.dae} .
    awk '/^```/ && inside {exit} inside; /^```c$/ {inside = 1}' "$root/README.md" >first.c
    grep -q 'Bitstream' "$archive/licences/copyright-font"
    grep -q 'Intel' "$archive/licences/embree.txt"
}

is_under_15_mb() { (($(stat --format %s "$1") < 15000000)); }

# build_game [OPTION...] leaves only the folder for players, as embers.
build_game() {
    cp -r "$root/test/packaging/game" source
    cmake -S source -B built -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
        "-DARCHIVE=$archive" "-DCMAKE_PREFIX_PATH=$archive" "$@" >/dev/null
    cmake --build built --parallel "$(nproc)" >log || { cat log && false; }
    mv built/game/embers . && rm -r built
    [[ -s embers/licences/diorama/freetype.txt ]]
}

# build_examples [OPTION...]
build_examples() {
    cmake -S "$archive/examples" -B examples -G Ninja --log-level=WARNING "$@" >/dev/null
    cmake --build examples --parallel "$(nproc)" >log || { cat log && false; }
}

# says TEXT COMMAND... must fail, and name the cause.
says() { { ! "${@:2}" 2>said && grep -qF -- "$1" said; } || { cat said && false; }; }

# check_optional_files FOLDER MODULE_ENDING PROGRAM_ENDING COMMAND... takes each away in turn.
check_optional_files() {
    local file arguments
    for file in "diorama-importer$3" "diorama-tracer$2" "diorama-compiler$2"; do
        case $file in
        *importer*) arguments=(info post.dae) ;;
        *tracer*) arguments=(render squares.gltf --engine trace --size 8x8 -o traced.png) ;;
        *) arguments=(compile "$archive/examples/shaders/toon.glsl" -o toon.h) ;;
        esac
        "${@:4}" "${arguments[@]}" >/dev/null
        mv "$1/$file" away
        says "$file, cannot be found" "${@:4}" "${arguments[@]}"
        echo damaged >"$1/$file" && chmod +x "$1/$file"
        says "$file" "${@:4}" "${arguments[@]}"
        "${@:4}" info squares.gltf >/dev/null
        mv away "$1/$file"
    done
}
