#!/usr/bin/env bash
# Usage: wayland.sh PROGRAM. The viewer as a client of Weston, whose shell gives it the whole screen.
# Weston runs with no display, and then inside Xvfb, which has a mouse and a keyboard to give it.
set -Eeuo pipefail
# shellcheck source=test/cli/await.sh
source "$(dirname "$0")/await.sh"
# shellcheck source=test/cli/pixels.sh
source "$(dirname "$0")/pixels.sh"

if [[ ! ${IN_XVFB:-} ]]; then
    IN_XVFB=1 exec xvfb-run --auto-servernum "--server-args=-noreset -screen 0 800x600x24" "$0" "$@"
fi

squares=$(realpath "$(dirname "$0")/models/squares.gltf")
program=$(realpath "$1")
scratch=$(mktemp -d)
cd "$scratch"
trap 'kill "${process:-}" "${compositor:-}" 2>/dev/null || true; rm -rf "$scratch"' EXIT
trap 'echo "failed at line ${BASH_LINENO[0]}" >&2; cat log errors >&2' ERR
export XDG_RUNTIME_DIR=$scratch GALLIVM_PERF=nopt
red=ff7c00 blue=0000ff

# start NAME OPTION... The view is 12 m high.
start() {
    weston --socket="$1" --shell=kiosk-shell.so --use-pixman --no-config "${@:2}" >log 2>&1 &
    compositor=$! process=$!
    await test -S "$1"
    WAYLAND_DISPLAY=$1 env -u DISPLAY "$program" view "$squares" --eye 0,0,10 --target 0,0,0 --ortho 12 \
        --samples 2 --tonemap none --background 102030 --no-shadows --no-ambient-occlusion -o shot.png 2>errors &
    process=$!
}

find_window() { window=$(xdotool search --onlyvisible --class weston); }

WAYLAND_DEBUG=client start headless --backend=headless-backend.so
await grep -q 'attach(wl_buffer' errors
kill "$process" "$compositor"

# At twice the usual scale, so that a point is two pixels: 40 of them to the metre.
start inside --backend=x11-backend.so --width=320 --height=240 --scale=2
width=640 height=480
await find_window
xdotool windowfocus --sync "$window"
await spans $red 200 200 280 280
await spans $blue 360 160 440 240
xdotool mousemove --window "$window" 500 400 mousemove --window "$window" 240 240 click 1 key i
await lacks $blue
xdotool key u Escape
await spans $blue 360 160 440 240
xdotool mousemove --window "$window" 400 200 mousedown 2 mousemove --window "$window" 460 260 mouseup 2
await spans $blue 420 220 500 300
xdotool key Escape
wait "$process"
