#!/usr/bin/env bash
# Plays the start of examples/game in a real window, and checks its pixels. Run it under xvfb-run:
#     game.sh PROGRAM
set -Eeuo pipefail
# shellcheck source=test/cli/await.sh
source "$(dirname "$0")/await.sh"
unset WAYLAND_DISPLAY

remarks=$(realpath "$(dirname "$0")/device_remarks.txt")
program=$(realpath "$1")
scratch=$(mktemp -d)
cd "$scratch"
trap 'kill "${process:-}" 2>/dev/null || true; cat errors >&2; rm -r "$scratch"' EXIT
trap 'echo "failed at line ${BASH_LINENO[0]} (last seen: ${seen:-nothing})" >&2' ERR

# Conditions on a pixel's r, g and b. The HUD's colours are exact.
bar_full='r == 255 && g == 144 && b == 32' bar_empty='r == 56 && g == 48 && b == 68'
black='r + g + b == 0' white='r > 150 && r == g && g == b'
green='g > r && g > b + 15' blue='b > r + 70 && b > g + 30' water='b > g && b > 90'
fire='r > 230 && g > 150 && b < r - 40'

# Succeeds if LEAST to MOST percent of a box meet a condition. Its edges are percentages too.
#     covers CONDITION LEFT TOP RIGHT BOTTOM LEAST [MOST]
covers() {
    seen=$(awk -v width="$width" -v height="$height" -v box="${*:2:4}" '
        BEGIN { split(box, edge) }
        {
            x = 100 * ((NR - 1) % width + 0.5) / width
            y = 100 * (int((NR - 1) / width) + 0.5) / height
            if (x < edge[1] || y < edge[2] || x > edge[3] || y > edge[4]) next
            b = $1; g = $2; r = $3; all++
            if ('"$1"') found++
        } END { print all ? int(100 * found / all + 0.5) : -1 }' pixels)
    ((seen >= $6 && seen <= ${7:-100}))
}

# xwd ends with the pixels, as BGRX.
look() { xwd -silent -id "$window" | tail -c $((width * height * 4)) | od -An -v -tu1 -w4 >pixels; }
shows() { look && covers "$@"; }
find_window() { window=$(xdotool search --onlyvisible --name '^Embers$'); }

width=192 height=120
"$program" ${width}x$height 2>errors &
process=$!
await find_window
xdotool windowfocus --sync "$window"

# The loading screen: a title and a bar on black.
await shows "$white" 25 36 75 48 5 60
covers "$black" 0 0 100 30 100
covers "$bar_empty || $bar_full" 42 61 58 62 100

# The meadow: grass, the lake, an ember past the hero's head, and the lake on the minimap.
await shows "$bar_empty" 41 95 59 96 100
covers "$green" 70 50 100 85 70
covers "$water" 0 47 20 51 10
covers "$fire" 47 38 54 52 3 60
covers "$blue" 86 6 90 12 50
covers "$blue" 92 7 97 23 0 0

# That ember is an eighth of the goal. A slow frame may carry the hero on to the next.
xdotool keydown Shift_L keydown w
await shows "$bar_full" 39 95 61 96 8
xdotool keyup w keyup Shift_L
covers "$bar_full" 39 95 61 96 8 30

# The minimap turns with the camera, which brings the lake round to its right.
xdotool keydown Left
await shows "$blue" 92 7 97 23 10
xdotool keyup Left

# In a wider window the bar is still in the middle, and no wider.
width=256
xdotool windowsize "$window" $width $height
# The first picture after it may be of the old size, stretched.
keeps_its_width() {
    shows "$bar_empty || $bar_full" 43 95 57 96 100 && covers "$bar_empty || $bar_full" 0 95 41 96 0 0
}
await keeps_its_width

xdotool key Escape
wait "$process"
[[ ! $(grep -vEf "$remarks" errors || true) ]]
