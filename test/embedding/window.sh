#!/usr/bin/env bash
# Usage: window.sh EXAMPLE VIEWPORTS. Looks for the toys in an example's window, before and after a
# resize. Run it under xvfb-run.
set -euo pipefail
unset WAYLAND_DISPLAY

"$1" &
program=$! viewports=$2
trap 'kill "$program" 2>/dev/null || true' EXIT

# Whether each viewport has some red and some green. xwd ends with the pixels, as BGRX.
shows_toys() {
    xwd -silent -id "$window" | tail -c $((width * height * 4)) | od -An -v -tu1 -w4 |
        awk -v width="$width" -v ports="$viewports" '
            { port = int((NR - 1) % width * ports / width) }
            $3 > 2 * $2 && $3 > 2 * $1 { red[port]++ }
            $2 > 2 * $3 && $2 > 1.5 * $1 { green[port]++ }
            END { for (i = 0; i < ports; i++) if (red[i] < 100 || green[i] < 100) exit 1 }'
}

has_window() { window=$(xdotool search --onlyvisible --name Diorama); }
has_quit() { ! kill -0 "$program" 2>/dev/null; }

# A key can come before the program has heard that it has the focus.
quits_on_escape() {
    has_quit || xdotool windowfocus "$window" keydown Escape sleep 0.5 keyup Escape 2>/dev/null
    has_quit
}

eventually() {
    local deadline=$((SECONDS + ${PATIENCE:-120}))
    while ((SECONDS < deadline)) && ! has_quit && ! "$1"; do sleep 0.3; done
    "$1" || { echo "gave up waiting for $1" >&2 && false; }
}

width=640 height=360
eventually has_window
eventually shows_toys
width=400 height=300
xdotool windowsize --sync "$window" $width $height
sleep 0.5
eventually shows_toys
eventually quits_on_escape
wait "$program"
