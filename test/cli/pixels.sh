# shellcheck shell=bash
# Where a colour lies in the X window $window, which is $width by $height.

# The left, top, right and bottom edges of the pixels of a colour. xwd ends with them, as BGRX.
edges() {
    xwd -silent -id "${window:?}" | tail -c $((${width:?} * ${height:?} * 4)) | od -An -v -tx4 -w4 |
        awk -v color="$1" -v width="$width" 'substr($1, 3) == color {
            x = (NR - 1) % width; y = int((NR - 1) / width)
            if (!found++) { left = right = x; top = y }
            if (x < left) left = x
            if (x > right) right = x
            bottom = y
        } END { if (found) print left, top, right + 1, bottom + 1 }'
}

shows() { [[ $(edges "$1") ]]; }
lacks() { ! shows "$1"; }

# Within two pixels, which an outline or a smoothed edge may take. A dash matches any edge.
spans() {
    local wanted=("${@:2}") i
    read -ra seen <<<"$(edges "$1")"
    ((${#seen[@]} == 4)) || return
    for i in 0 1 2 3; do
        [[ ${wanted[i]} == - ]] || (((seen[i] - wanted[i]) ** 2 <= 4)) || return
    done
}
