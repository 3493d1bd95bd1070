#!/usr/bin/env bash
# ./dev on-debian-13 COMMAND...: runs that command of ./dev in a Debian 13 that it installs in the
# build folder. The checkout is seen there at the same path, and cannot be changed.
set -euo pipefail

# shellcheck source=scripts/install.sh
source "$(dirname "${BASH_SOURCE[0]}")/install.sh"

system=$build/debian-13
if [[ ! -e $system/installed ]]; then
    say "installing Debian 13 in $system"
    as_root debootstrap --variant=minbase trixie "$system" "$(debian_mirror)" >/dev/null
    as_root touch "$system/installed"
fi

# The mounts last as long as the command.
# shellcheck disable=SC2016 # the inner shell expands these
as_root unshare --mount bash -ec '
    system=$1 root=$2
    mount -t proc proc "$system/proc"
    mount --rbind /dev "$system/dev"
    cp /etc/hosts /etc/resolv.conf "$system/etc"
    for folder in "$root" "$root/../shared"; do
        [[ ! -d $folder ]] || { mkdir -p "$system$folder" && mount --bind -o ro "$folder" "$system$folder"; }
    done
    exec chroot "$system" env -i HOME=/root PATH=/usr/sbin:/usr/bin DIORAMA_BUILD=/build "${@:3}"
' - "$system" "$root" "DIORAMA_WERROR=${DIORAMA_WERROR:-}" "$root/dev" "$@"
