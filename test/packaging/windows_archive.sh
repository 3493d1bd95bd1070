#!/usr/bin/env bash
# Usage: windows_archive.sh BUILD ARCHIVE
# Uses the archive alone, under Wine, which test/windows/run.sh has set up. The game must draw what
# linux_archive.sh left in BUILD/pinned/game.png.
# shellcheck source=test/packaging/archive.sh
source "$(dirname "$0")/archive.sh"
build=$1
wine=$root/test/windows/wine.sh

describe() { x86_64-w64-mingw32-objdump --private-headers "$1"; }

check_binaries() {
    local file
    is_under_15_mb "$archive/bin/diorama.dll"
    for file in "$archive"/bin/*; do
        [[ ! $(describe "$file" | grep 'DLL Name' |
            grep -viE ' (kernel32|advapi32|user32|gdi32|shell32|msvcrt|diorama)\.dll' || true) ]]
        [[ ! $(describe "$file" | grep -P '^\s+\[\s*\d+\] \w+$' | grep -v ' dio_' || true) ]]
    done
}

# Microsoft's C library is not here. Clang brings the few headers that Diorama's include, and the
# program starts at main.
check_microsoft_mode() {
    local language header
    local options=(--driver-mode=cl --target=x86_64-pc-windows-msvc /W4 /WX /GS- /clang:-ffreestanding
        -Wno-missing-field-initializers "/I$archive/include" "/I$archive/examples/glfw/include")
    for language in /TC /TP; do
        for header in "$archive"/include/diorama/*.h; do
            echo "#include <diorama/${header##*/}>" >header.c
            clang "${options[@]}" $language /Zs header.c
        done
        clang "${options[@]}" $language /c /Fomicrosoft.obj -- "$root/test/windows/microsoft.c"
        lld-link /nodefaultlib /entry:main /subsystem:console microsoft.obj "$archive/lib/diorama.lib" \
            /usr/x86_64-w64-mingw32/lib/libkernel32.a /out:embers/microsoft.exe
        rm -f microsoft.png
        "$wine" embers/microsoft.exe
        [[ -s microsoft.png ]]
    done
}

unpack "$2"
check_binaries
check_optional_files "$archive/bin" .dll .exe "$wine" "$archive/bin/diorama.exe"

crossing=("-DCMAKE_TOOLCHAIN_FILE=$archive/lib/cmake/diorama/windows.cmake" "-DCMAKE_CROSSCOMPILING_EMULATOR=$wine")
build_examples "${crossing[@]}"
build_game "${crossing[@]}"
(cd examples && "$wine" ray_casts.exe >/dev/null)
eval "flags=($(PKG_CONFIG_PATH=$archive/lib/pkgconfig pkg-config --cflags --libs diorama))"
# shellcheck disable=SC2154 # eval sets it
x86_64-w64-mingw32-gcc-posix -Wall -Werror first.c "${flags[@]}" -o embers/first.exe
check_microsoft_mode

rm -r "$archive"
"$wine" embers/plus.exe
"$wine" embers/first.exe squares.gltf
printf '#!/bin/sh\nexec "%s" "%s" "$@"\n' "$wine" "$PWD/embers/game.exe" >game && chmod +x game
"$root/test/cli/game.sh" game
"$wine" embers/picture.exe "$build/pinned/game.png"
cp game.png "$build/pinned/game-windows.png"
echo "The archive for Windows works alone."
