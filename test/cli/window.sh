#!/usr/bin/env bash
# Drives the demo's window with a real mouse and keyboard. Run it under xvfb-run.
set -euo pipefail
unset WAYLAND_DISPLAY

diorama=$1
trap 'kill "$program" 2>/dev/null || true' EXIT

# The window's pixels, as a line of six hexadecimal digits for each; xwd ends with them, as BGRX.
pixels() {
    xwd -silent -id "$window" | tail -c $((width * height * 4)) | od -An -v -tx1 -w4 |
        awk '{print $3 $2 $1}'
}

covered() { pixels | grep -cvx 102030; }
covers_between() { local n && n=$(covered) && ((n >= $1 && n <= $2)); }
find_window() { window=$(xdotool search --onlyvisible --name Diorama); }

await() {
    for _ in {1..600}; do
        "$@" && return
        kill -0 "$program"
        sleep 0.1
    done
    echo "gave up waiting for: $* (covered: $(covered))" >&2
    return 1
}

start() {
    width=160 height=120
    "$diorama" demo "$1" --size "${width}x$height" --samples 1 --background 102030 --validate &
    program=$!
    await find_window
}

press() { xdotool windowfocus --sync "$window" key "$1"; }

is_still() { local before && before=$(pixels) && sleep 0.5 && [[ $(pixels) == "$before" ]]; }
is_moving() { ! is_still; }

# 28 balls of radius 0.45 m, 10 m away, at 120 / (2 tan 0.23) = 256 px a unit, cover 11,700 px.
start materials
await covers_between 10500 12000

# Six notches out is 1 / 0.9^6 times as far, which leaves 0.28 of the area.
xdotool mousemove --window "$window" 10 60 click --repeat 6 --delay 10 5
await covers_between 3100 3500

# Twice the height is four times the area.
width=400 height=240
xdotool windowsize "$window" $width $height
await covers_between 12500 14000

# A quarter turn shows the rows end on, where the nearest balls hide most of the others.
xdotool mousedown 1 mousemove --window "$window" 324 60 mouseup 1
await covers_between 2000 4500

press Escape
wait "$program"

start debug
await covers_between 1000 18000
await is_moving
press space
await is_still
press space
await is_moving
press Escape
wait "$program"
