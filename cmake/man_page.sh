#!/usr/bin/env bash
# Usage: man_page.sh PROGRAM PAGE
# Writes the man page from the program's own help, so that the two cannot differ.
set -euo pipefail
program=$1

# An indented option or word with text after it becomes a tagged paragraph.
to_roff() {
    sed -E -e 's/\\/\\e/g' \
        -e 's/^Usage: (.*)/\\fB\1\\fR/' \
        -e 's/^  (-([^ ]| [^ ])*) *(.*)/.TP\n\\fB\1\\fR\n\\\&\3/' \
        -e 's/^  ([^ ]+) +(.*)/.TP\n\\fB\1\\fR\n\\\&\2/' \
        -e 's/\n\\&$//; s/^ +//' \
        -e "/^\.TP\n/! s/^[.']/\\\\\&&/" \
        -e "s/'/\\\\(aq/g; s/-/\\\\-/g; s/^$/.PP/"
}

overview=$("$program" --help)
mapfile -t commands < <(awk '/^  [a-z]/ {print $1}' <<<"$overview")
{
    printf '.TH DIORAMA 1 "" "%s"\n.nh\n.ad l\n' "$("$program" --version)"
    printf '.SH NAME\ndiorama \\- view and render 3D models\n.SH DESCRIPTION\n'
    to_roff <<<"$overview"
    for command in "${commands[@]}"; do
        printf '.SH "DIORAMA %s"\n' "${command^^}"
        "$program" "$command" --help | to_roff
    done
} >"$2"
