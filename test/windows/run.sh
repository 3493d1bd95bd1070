#!/usr/bin/env bash
# Usage: run.sh BUILD [ARG...]. Runs CTest with the arguments under Wine, in a display and a Wine
# folder of its own. With none, it then tries the archive.
set -euo pipefail

if [[ ${WINEPREFIX:-} != "$1/pinned/wine" ]]; then
    # Wine passes Vulkan on to this machine's drivers. It would ask to install .NET and a browser.
    WINEPREFIX=$1/pinned/wine WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8 \
        exec xvfb-run --auto-servernum "--server-args=-noreset -screen 0 800x600x24" "$0" "$@"
fi

here=$(dirname "$0")
server=/usr/lib/wine/wineserver
trap '$server --kill' EXIT
mkdir -p "$WINEPREFIX"
$server --persistent
"$here/wine.sh" wineboot >/dev/null 2>&1
read -r < <("$here/wine.sh" "$1/pinned/windows/hold_desktop.exe" 2>/dev/null)

ctest --test-dir "$1/pinned/windows" --output-on-failure --no-tests=error -j 2 "${@:2}"
(($# > 1)) || "$here/../packaging/windows_archive.sh" "$1" "$1"/dist/diorama-*-windows-x86_64.zip
