#!/usr/bin/env bash
# Usage: rules.sh SOURCE BUILD
# Checks what each folder includes, and what each library under src/ calls, against this table,
# that includes form no circle, and that every public declaration has a comment.
set -euo pipefail
cd "$1"
build=$2

# A folder may use the insides of the parts in the second column, only the public API of those in
# the third, and the headers in the fourth besides the C library's. Of the operating system's headers,
# only those for POSIX threads may be used outside src/system.
rules='
src/system    |                            |                | ctype dirent dlfcn fcntl iconv io link locale malloc poll pthread sched semaphore signal spawn sys unistd windows
src/base      | system modules             |                | cglm pthread xxhash
src/texture   | base system                |                | pthread
src/panorama  | base system geometry texture |              | cglm
src/geometry  | base system packet         |                | cglm meshoptimizer
src/packet    | base system geometry texture |              |
src/animation | base system                |                |
src/text      | base system                |                | ft2build
src/scene     | base system packet animation text | texture | cglm
src/prepare   | base system packet scene text geometry texture panorama | |
src/engine    | base system                |                |
src/vulkan    | base system packet animation geometry texture panorama | engine | pthread spirv vulkan zstd
src/trace     | base system modules packet animation texture | engine |
src/capture   | base system packet         | engine         | libdeflate
src/tools     | base system                | scene engine trace |
src/assets    | base system texture prepare | scene engine  | cglm draco jerror jpeglib libdeflate meshoptimizer pthread spng stb_image tinyexr webp yajl zstd zstd_errors
src/compiler  | base system modules packet |                |
src/modules   |                            |                | embree3 embree4 pthread shaderc
src/importer  | base system assets         |                | assimp cglm libdeflate pugixml yajl
scenes        | system                     |                |
cli           | system                     |                | GLFW pthread strings vulkan
examples      |                            |                | GLFW SDL SDL_vulkan backends imgui vulkan windows
'
standard='assert cstdlib ctype errno float inttypes limits math new setjmp stdalign stdarg stdatomic
    stdbool stddef stdint stdio stdlib string time vector wchar'

listed() { [[ " ${2//$'\n'/ } " == *" $1 "* ]]; }

# Prints the file, the opening < or " and the header of every include in a folder.
includes() {
    grep -rIoP '^\s*#\s*include\s*\K[<"][^>"]+' "$1" | sed -E 's/:(.)/ \1 /'
}

check_includes() {
    local folder=$1 insides=$2 headers=$3 file kind header first
    while read -r file kind header; do
        first=${header%%[/.]*}
        if [[ $header =~ ^diorama/vulkan_ ]]; then
            listed vulkan "$headers" && continue
        elif [[ $kind == '<' ]]; then
            listed "$first" "diorama $standard $headers" && continue
        elif [[ $header != *../* ]]; then
            listed "$first" "$insides" && continue
            [[ $header != */* || -d $folder/$first ]] && continue
            [[ $file == */shaders/* && -d $folder/shaders/$first ]] && continue
            [[ ($folder == cli || $file == examples/game/*) && -d scenes/$first ]] && continue
        fi
        echo "$file may not include $header"
    done < <(includes "$folder")
}

# A build folder keeps the objects of sources that have since moved.
objects() {
    local object source
    while read -r object; do
        source=${object%%/CMakeFiles/*}/${object#*.dir/}
        source=${source//\/__\//\/..\/}
        [[ ! -e ${source%.o} && ! -e $build/${source%.o} ]] || echo "$build/$object"
    done < <(cd "$build" && find "src/$1" -name '*.o')
}

symbols() {
    objects "$1" | xargs -r -d '\n' nm --extern-only "$2" |
        awk '$(NF > 1 ? NF - 1 : 1) ~ /^[BDRTU]$/ {print $NF}' | sort -u
}

check_calls() {
    local part=$1 insides=$2 apis=$3 needed other symbol
    needed=$(symbols "$part" --undefined-only)
    [[ $needed || $part == importer || $part == modules ]] || echo "src/$part has not been built"
    for other in "${!defined[@]}"; do
        listed "$other" "$insides" && continue
        while read -r symbol; do
            [[ $symbol == dio_* ]] && listed "$other" "$apis" && continue
            echo "src/$part may not call $symbol, of src/$other"
        done < <(comm -12 <(echo "$needed") <(echo "${defined[$other]}"))
    done
}

check_allocations() {
    grep -rnP '(?<![\w.>])(malloc|calloc|realloc|aligned_alloc|strn?dup|free)\(' src |
        sed -e '\|^src/system/[a-z]*/memory.c:|d' -e 's/$/ goes around dio_malloc and its kin/' || true
}

# Prints each include of the project's own as a pair of names, without folders' roots or endings.
dependencies() {
    grep -rIoP --include="$2" '^#include "\K[^"]+' "$1" | sed -E "s,^$3,,; s,\.[a-z]+(:|$), ,g"
}

# No headers include each other, nor do the parts of the viewer or of the tracer.
check_circles() {
    { {
        dependencies src '*.h' src/ | tsort
        dependencies cli '*.h' cli/ | tsort
        dependencies src/vulkan/shaders '*.glsl' src/vulkan/shaders/ | tsort
        dependencies cli/viewer '*.[ch]' cli/ | tsort
        dependencies src/trace '*.[ch]' src/ | tsort
    } >/dev/null; } 2>&1 || true
}

check_guards() {
    grep -rL --include='*.glsl' '^#ifndef' src/vulkan | sed 's/$/ has no include guard/' || true
}

# A comment stands on the line above a declaration, or ends its first line.
check_comments() {
    awk '/^#if.*(__cplusplus|__GNUC__|_WIN32)/, /^#endif/ { next }
         /^(DIO_API|DIO_DEFINE_ID|typedef|struct|static|#define (DIO|dio)_)/ && !commented && !/\*\/$/ {
             print FILENAME ":" FNR ": this has no comment: " $0
         }
         { commented = /^(\/\*| \*).*\*\/$/ }' include/diorama/*.h
}

check_all() {
    local -A defined
    local folder insides apis headers
    for folder in src/*; do
        [[ $rules == *$'\n'"$folder "* ]] || echo "$folder has no rule"
        defined[${folder#src/}]=$(symbols "${folder#src/}" --defined-only)
    done
    while IFS='|' read -r folder insides apis headers; do
        folder=${folder%% *}
        [[ $folder ]] || continue
        check_includes "$folder" "${folder#src/} $insides" "$headers"
        [[ $folder != src/* ]] || check_calls "${folder#src/}" "${folder#src/} $insides" "$apis"
    done <<<"$rules"
    check_allocations
    check_circles
    check_guards
    check_comments
}

faults=$(check_all)
echo "${faults:-Every folder keeps to its rule.}"
[[ -z $faults ]]
