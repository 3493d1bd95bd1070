#!/usr/bin/env bash
# Usage: mesa.sh FOLDER
# Puts Mesa's Vulkan drivers from bookworm-backports in the folder, with amd.so and intel.so. Those
# are Mesa's no-op DRM shims: preloaded, each lets its driver open a card that is not there.
set -euo pipefail

# shellcheck source=scripts/install.sh
source "$(dirname "${BASH_SOURCE[0]}")/install.sh"

# RADV needs a newer libdrm than Debian 12 has.
fetch() {
    list_suite bookworm-backports deb deb-src
    unpack_backports unpacked mesa-vulkan-drivers libdrm2 libdrm-amdgpu1
    mv unpacked/usr/lib/*-linux-* "$folder/lib"
    mv unpacked/usr/share/vulkan/icd.d "$folder/manifests"
    private_apt source --download-only mesa/bookworm-backports
    tar -xf mesa_*.orig.tar.?z --strip-components=1 --wildcards --no-wildcards-match-slash \
        '*/include' '*/src/'{amd,c11,compiler,drm-shim,intel,util}
}

# build_shim NAME SOURCE... takes seconds, where Mesa's own build would need many more tools. The
# macros are what that build finds on Linux.
build_shim() {
    local libdrm
    read -ra libdrm < <(pkg-config --cflags --libs libdrm)
    cc -O1 -w -shared -fPIC -fvisibility=hidden -ffunction-sections -fdata-sections \
        -D_GNU_SOURCE -DMESA_DEBUG=0 -DMAJOR_IN_SYSMACROS -DUSE_GCC_ATOMIC_BUILTINS \
        -DHAVE_{DIRENT_D_TYPE,ENDIAN_H,FUNC_ATTRIBUTE_VISIBILITY,LIBDRM,LINUX_FUTEX_H,MEMFD_CREATE} \
        -DHAVE_{PROGRAM_INVOCATION_NAME,PTHREAD,SECURE_GETENV,STRUCT_TIMESPEC,__BUILTIN_FFS{,LL}} \
        -Iinclude -Isrc -Isrc/{util,amd,intel,intel/dev} \
        src/drm-shim/{device,drm_shim}.c src/c11/impl/threads_posix.c \
        src/util/{anon_file,futex,hash_table,log,os_file,os_misc,ralloc,set,simple_mtx,vma}.c \
        src/util/u_{call_once,debug,process}.c "${@:2}" \
        "${libdrm[@]}" -ldl -lm -pthread -Wl,--gc-sections,--no-undefined -o "$folder/$1.so"
}

# The reader of device descriptions in JSON is never called, and would need another library.
build_intel_shim() {
    local dev=src/intel/dev
    /usr/bin/python3 $dev/intel_device_info_gen_h.py $dev/intel_device_info_gen.h
    /usr/bin/python3 $dev/gen_wa_helpers.py $dev/{mesa_defs.json,intel_wa.h,intel_wa.c}
    build_shim intel src/intel/tools/intel_noop_drm_shim.c $dev/{i915,xe}/*.c \
        $dev/intel_{debug,device_info,hwconfig,kmd,wa}.c -Wl,--defsym=intel_device_info_from_json=0
}

folder=$(realpath -m "${1:?name a folder}")
version=$(sha256sum <"${BASH_SOURCE[0]}")
[[ $(cat "$folder/installed" 2>/dev/null) != "$version" ]] || exit 0
is_debian_12 || fail "this check needs Debian 12, whose backports it takes Mesa from"
say "installing Mesa's drivers and DRM shims in $folder"
rm -rf "${folder:?}"/{installed,lib,manifests}
mkdir -p "$folder"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
fetch
build_shim amd src/amd/drm-shim/amdgpu_{devices,noop_drm_shim}.c
build_intel_shim
echo "$version" >"$folder/installed"
