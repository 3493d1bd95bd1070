#!/usr/bin/env bash
# Drives real windows with a mouse and a keyboard, and checks their pixels. Run it under xvfb-run:
#     window.sh CASE PROGRAM
set -euo pipefail
# shellcheck source=test/cli/await.sh
source "$(dirname "$0")/await.sh"
# shellcheck source=test/cli/pixels.sh
source "$(dirname "$0")/pixels.sh"
unset WAYLAND_DISPLAY

squares=$(realpath "$(dirname "$0")/models/squares.gltf")
remarks=$(realpath "$(dirname "$0")/device_remarks.txt")
program=$(realpath "$2")
scratch=$(mktemp -d)
cd "$scratch"
trap 'kill "${process:-}" 2>/dev/null || true; cat errors >&2; rm -r "$scratch"' EXIT

# The model's two unlit squares, each 2 m wide: red around -2, 0 and blue around 2, 1.
red=ff7c00 blue=0000ff
error_panel=8f1d1d x_axis=f5404f

# What the program has said, but for remarks on the machine's devices and drivers.
said() { grep -vEf "$remarks" errors || true; }

titled() { [[ $(xdotool getwindowname "$window") == "$1" ]]; }
find_window() { window=$(xdotool search --onlyvisible --name 'Diorama|Level editor'); }

start() {
    local mock=${MOCK_GPUS:+$MOCK_LIBRARY}
    LD_PRELOAD=$mock DIORAMA_VULKAN_LOADER=$mock "$program" "$@" 2>errors &
    process=$!
    await find_window
    xdotool windowfocus --sync "$window"
}

# At 20 pixels to the metre, with the origin in the middle.
# shellcheck disable=SC2086 # an empty VALIDATE gives no argument
start_viewer() {
    width=320 height=240
    start view model.gltf --size 320x240 --eye 0,0,10 --target 0,0,0 --ortho 12 --samples 2 \
        --tonemap none --background 102030 --no-shadows --no-ambient-occlusion \
        ${VALIDATE---validate} "$@"
}

at() { xdotool mousemove --window "$window" "$@"; }
drag() { at "$2" "$3" mousedown "$1" mousemove --window "$window" "$4" "$5" mouseup "$1"; }
press() { xdotool key "$@"; }
resize() { width=$1 height=$2 && xdotool windowsize "$window" "$width" "$height"; }
rewrite() { sed "$1" "$squares" >next && mv next model.gltf; }
quit() { press Escape && wait "$process"; }

select_and_edit() {
    at 120 120 click 1
    await titled "red - model.gltf - Diorama"
    drag 1 190 120 150 135
    await spans $red 60 100 100 140

    # Moves snap to metres at this zoom, so 27 pixels down is one.
    xdotool keydown ctrl && drag 1 80 60 80 87 && xdotool keyup ctrl
    await spans $red 60 120 100 160

    press i
    await lacks $blue
    press u Escape
    await spans $blue 180 80 220 120

    xdotool keydown shift && drag 1 20 200 190 110 && xdotool keyup shift
    await titled "blue and 1 more - model.gltf - Diorama"
    press h
    await lacks $red
    press u
    await spans $red 60 120 100 160
}

# The edits so far: two moves, isolate, show all, hide and show all.
undo_and_redo() {
    press ctrl+z
    await lacks $red
    press ctrl+z ctrl+z
    await lacks $blue
    press ctrl+z ctrl+z ctrl+z ctrl+z
    await spans $red 100 100 140 140
    await spans $blue 180 80 220 120
    press ctrl+y ctrl+shift+z
    await spans $red 60 120 100 160

    # A plane through the red square cuts it away, and when flipped the blue one, which is behind.
    press x
    await lacks $red
    press v
    await lacks $blue
    press ctrl+z ctrl+z ctrl+y ctrl+z
    await spans $red 60 120 100 160
    await spans $blue 180 80 220 120
}

move_the_camera() {
    drag 2 200 100 230 130
    await spans $blue 210 110 250 150

    # Five notches out leave 0.88^5 of the 40 pixels, measured from the corner under the cursor.
    at 210 110 click --repeat 5 --delay 1 5
    await spans $blue 210 110 231 131

    press Home shift+1
    await spans $blue 100 80 140 120

    # 175 points turn it by 60 degrees, which shows half of a square's width.
    press Home
    drag 1 250 200 75 200
    await spans $blue 222 80 242 120
    press Home
}

resize_the_window() {
    resize 1 1
    at 0 0 click 4
    press Home
    resize 400 300
    await spans $blue 225 100 275 150
}

change_the_file() {
    at 20 20 mousedown 2
    rewrite 's/\[2, 1, -3\]/[4, 1, -3]/'
    sleep 1
    spans $blue 225 100 275 150
    xdotool mouseup 2
    await spans $blue 275 100 325 150
    rewrite 's/"meshes"/meshes/'
    await shows $error_panel
    spans $blue 275 100 325 150
    rewrite ''
    await spans $blue 225 100 275 150
    lacks $error_panel
}

case_viewer() {
    rewrite ''
    start_viewer
    await spans $red 100 100 140 140
    select_and_edit
    undo_and_redo
    move_the_camera
    resize_the_window
    change_the_file
    press F12
    await test -s diorama_0001.png
    quit
    [[ $(said | wc -l) == 1 ]]
    grep -q model.gltf errors
}

# The clip carries the blue square from -1, -1 to 1, -1 in a second, on floats of the square's own.
case_clips() {
    local times='{"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "SCALAR"}'
    local places='{"bufferView": 0, "componentType": 5126, "count": 2, "type": "VEC3"}'
    local clip='{"samplers": [{"input": 1, "output": 2}], "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}'
    rewrite "s/\"max\": \[1, 1, 0\]}/&, $times, $places/; s/\"scene\": 0,/& \"animations\": [$clip],/"
    start_viewer --time 0.25
    await spans $blue - 120 170 160

    # The track runs from pixel 50 to 184.
    drag 1 60 212 150 212
    await spans $blue 150 120 190 160
    press --repeat 6 Left
    await spans $blue 142 120 182 160
    press space
    await has_moved_on
    quit
}

has_moved_on() { shows $blue && ! spans $blue 142 120 182 160; }

# At 192 dots an inch the gizmo's axes are 192 pixels long rather than 96.
case_hidpi() {
    xprop -root -format RESOURCE_MANAGER 8s -set RESOURCE_MANAGER $'Xft.dpi:\t192\n'
    rewrite ''
    start_viewer --target 0,4,0 --eye 0,4,10
    await spans $red 100 180 140 220
    at 120 200 click 1
    await spans $x_axis - - 314 -
    drag 1 300 200 280 200
    await spans $red 80 180 120 220
    press Escape
    quit
}

# In the second version of the file, a node contains itself.
case_damage() {
    local post
    post=$(dirname "$squares")/post.dae
    cp "$post" model.dae
    width=320 height=240
    start view model.dae --size 320x240 --samples 1 --no-shadows --no-ambient-occlusion
    sed 's/instance_geometry url="#g/instance_node url="#post/' "$post" >next && mv next model.dae
    await shows $error_panel
    press Escape
    await lacks $error_panel
    quit
    grep -q model.dae errors
}

is_hidden() { ! find_window; }

# The capture's pipe is full and unread, so the scene cannot reach the engine until it is drained.
case_slow_opening() {
    printf '%s\n' ply 'format ascii 1.0' 'element vertex 50000' 'property float '{x,y,z} end_header \
        >cloud.ply
    awk 'BEGIN { for (i = 0; i < 150000; i++) print rand() }' >>cloud.ply
    mkfifo pipe
    exec 3<>pipe
    start view cloud.ply --size 320x240 --capture pipe
    await titled "Opening cloud.ply - Diorama"
    press Escape
    await is_hidden
    cat pipe >/dev/null 3>&- &
    wait "$process"
    [[ ! $(said) ]]
}

paint_by_shader() { echo "void surface(inout dio_surface s) { s.color.rgb = $1; }" >paint.glsl; }

case_shader() {
    rewrite ''
    paint_by_shader 'vec3(0, 1, 0)'
    start_viewer --shader paint.glsl --no-indirect-light --no-vsync
    await spans 00ff00 100 80 220 140
    paint_by_shader nonsense
    await shows $error_panel
    spans 00ff00 100 80 220 140
    paint_by_shader 'vec3(1, 0, 1)'
    await spans ff00ff 100 80 220 140
    quit
    grep -q '^diorama: paint.glsl:1: .*nonsense' errors
}

# The line about the device must be the program's only one.
shows_model_and_says() {
    rewrite ''
    start_viewer "${@:2}"
    await spans $red 100 100 140 140
    resize 400 300
    await spans $blue 225 100 275 150
    quit
    [[ $(grep -c ^diorama: errors) == 1 ]]
    grep -q "$1" errors
}

# See test/cards/mock_gpus.c. Where no real device can both draw and present, the mock draws.
case_passed_over() {
    MOCK_GPUS=remote,real shows_model_and_says '^diorama: remote cannot present to the display'
}

case_relayed() {
    MOCK_GPUS=remote,real shows_model_and_says 'remote cannot .* is copied to' --device remote
}

case_nothing_presents() {
    rewrite ''
    local status=0
    MOCK_GPUS=remote,compute LD_PRELOAD=$MOCK_LIBRARY DIORAMA_VULKAN_LOADER=$MOCK_LIBRARY \
        "$program" view model.gltf 2>errors || status=$?
    ((status == 1))
    grep -q 'remote cannot present to it, and no other device can' errors
}

case_no_display() {
    rewrite ''
    local status=0
    DISPLAY='' "$program" view model.gltf 2>errors || status=$?
    ((status == 1))
    grep -q 'no display.*diorama render' errors
}

case_packets() {
    width=160 height=120
    start
    await spans $blue 90 50 110 70
    at 100 60 click 1
    drag 2 100 60 60 60
    await spans $blue 50 50 70 70
    quit
}

is_saved() { press s && grep -qs "$1" level.txt; }

# The example's camera looks at the origin, so a ball added in the middle rests there.
case_example() {
    start
    resize 241 151
    await shows ffffff
    at 120 75
    press 2
    await is_saved '^ball  -\?0\.0.. 0\.500 -\?0\.0'
    press Delete s
    quit
    [[ $(cut -d' ' -f1 level.txt) == box ]]
}

"case_$1"
