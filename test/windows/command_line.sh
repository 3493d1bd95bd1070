#!/usr/bin/env bash
# Usage: command_line.sh PROGRAM. The command line's rules, with Windows's spellings.
set -Eeuo pipefail
trap 'echo "failed at line ${BASH_LINENO[0]}: $(cat said)" >&2' ERR

program=$1
models=$(realpath "$(dirname "$0")/../cli/models")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir 'Zoë 木'
cp "$models"/{squares.gltf,post.dae} 'Zoë 木'
here="Z:${scratch//\//\\}"

does() { "$program" "$@" >printed 2>said; }
draws() { does render 'zoë 木\Squares.gltf' --size 32x32 --samples 1 --engine trace "$@"; }

# refuses STATUS CAUSE COMMAND...
refuses() {
    local status=0 before
    before=$(ls -RA)
    "${@:3}" || status=$?
    ((status == $1)) && grep -qF -- "$2" said && [[ $(ls -RA) == "$before" ]]
}

draws -o "$here\\ZOË 木\\żółw.png"
[[ $(file --brief 'Zoë 木/żółw.png') == 'PNG image data, 32 x 32'* ]]
does info 'Zoë 木\*.dae' --json
jq -e '.objects == 1' printed >/dev/null
grep -qF 'Zoë 木\\post.dae' printed

refuses 2 'are one file' draws -o out.png --ids "$here\\OUT.PNG"
refuses 2 'are one file' draws -o Żółw.png --ids 'Zoë 木\..\żÓŁW.png'
refuses 2 'are one file' draws -o turn.png --turntable 3 --ids TURN.png
refuses 2 'is being read' draws -o out.png --capture 'ZOË 木/SQUARES.GLTF.'
refuses 1 'cannot be written' draws -o 'Q:\out.png'
refuses 1 'cannot be written' draws -o 'what?.png'
draws -o 'a.b\..\turn.png' --turntable 2
[[ -e turn_0000.png && -e turn_0001.png ]]

does pack 'Zoë 木\post.dae' -o packed.glb
does render packed.glb --size 32x32 --samples 1 --no-indirect-light -o first.png --capture 'Zoë 木\film'
does replay 'Zoë 木/film' -o second.png
cmp first.png second*.png
does bench load-nodes --count 20 --frames 1 --size 32x32 --json
DIORAMA_VULKAN_LOADER=absent.dll refuses 1 'install the newest driver' does devices
