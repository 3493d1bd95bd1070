#!/usr/bin/env bash
# ./dev cards [CHECK...]: checks the shaders for cards that are not there.
set -euo pipefail

# shellcheck source=scripts/install.sh
source "$(dirname "${BASH_SOURCE[0]}")/install.sh"

folder=$build/cards
mesa=$folder/mesa

# One of each generation that its driver compiles differently for. The slowest come first.
cards=(intel:lnl intel:dg2 intel:tgl intel:skl amd:navi31 amd:navi21 amd:polaris10)

# Between them these run every shader that works across a subgroup.
core_tests=(rasterizers occlusion lod capacity layer_order picking crowds shadows outlines)

check_spirv() {
    local validator=spirv-val words status=0
    if find_conda >/dev/null; then
        install_from_conda "$folder/spirv-tools" 'spirv-tools>=2026.1'
        validator=$folder/spirv-tools/bin/spirv-val
    else
        say "with no micromamba, mamba or conda, the system's spirv-val is used, which may miss faults"
    fi
    compile write_shaders
    rm -rf "$folder/spirv" && mkdir -p "$folder/spirv"
    "$build/test/cards/write_shaders" "$folder/spirv"
    for words in "$folder"/spirv/*.spv; do
        "$validator" --target-env vulkan1.3 --scalar-block-layout "$words" ||
            { say "${words##*/} is not valid SPIR-V" && status=1; }
    done
    return "$status"
}

# with_driver NAME [VARIABLE=VALUE...] COMMAND... runs it with only that driver of the fetched Mesa.
with_driver() {
    local manifests=("$mesa/manifests/$1"_icd*.json)
    env LD_LIBRARY_PATH="$mesa/lib" VK_DRIVER_FILES="${manifests[0]}" NODEVICE_SELECT=1 "${@:2}"
}

compile_for() {
    local vendor=${1%:*} chip=${1#*:}
    with_driver "${vendor/amd/radeon}" LD_PRELOAD="$mesa/$vendor.so" AMDGPU_GPU_ID="$chip" \
        INTEL_STUB_GPU_PLATFORM="$chip" MESA_SHADER_CACHE_DISABLE=true ACO_DEBUG=validateir,validatera \
        "$build/test/cards/compile_pipelines" >"$folder/$chip.log" 2>&1 ||
        echo "failed: exit status $?" >>"$folder/$chip.log"
}

# A compiler that fails may only print and carry on, so any other text than the program's own is a
# fault. What comes before the first pipeline is the shim's.
complaints() {
    awk 'FNR == 1 { pipeline = "" }
         /^compiling/ { pipeline = $2 " (" $3 ")"; lines = 0; next }
         /^compiled/ { next }
         /^failed/ || (pipeline && ++lines <= 6) { print FILENAME ": " pipeline ": " $0 }' "$@"
}

report_spills() {
    echo "Spills, as the most of any typical pipeline:"
    awk 'FNR == 1 { chip = FILENAME; gsub(/.*\/|\.log$/, "", chip); chips[++count] = chip }
         /^compiled/ && $4 > 0 {
             if (!($2 in listed)) listed[shaders[++rows] = $2]
             if ($4 > typical[$2, chip]) typical[$2, chip] = $4
         }
         END {
             for (row = 0; row <= rows; row++) {
                 printf "%-22s", shader = shaders[row]
                 for (i = 1; i <= count; i++)
                     printf "%10s", row ? typical[shader, chips[i]] + 0 : chips[i]
                 print ""
             }
         }' "$@"
}

check_compilers() {
    local card logs=() faults
    "$root/scripts/mesa.sh" "$mesa"
    compile compile_pipelines
    for card in "${cards[@]}"; do
        (($(jobs -pr | wc -l) < $(nproc))) || wait -n
        compile_for "$card" &
        logs+=("$folder/${card#*:}.log")
    done
    wait
    report_spills "${logs[@]}"
    faults=$(complaints "${logs[@]}")
    [[ -z $faults ]] || fail "a compiler complained:"$'\n'"$faults"
}

# run_core_tests SUBGROUP_SIZE DEVICE. Lavapipe's cache does not tell vector widths apart.
run_core_tests() {
    "$root/scripts/mesa.sh" "$mesa"
    compile diorama mock_gpus test_render_reflections "${core_tests[@]/#/test_render_}"
    local IFS='|'
    local posing=(with_driver lvp LP_NATIVE_VECTOR_WIDTH=$((32 * $1)) MOCK_GPUS="$2"
        MESA_SHADER_CACHE_DIR="$folder/cache-$1"
        DIORAMA_VULKAN_LOADER="$build/test/cards/libmock_gpus.so")
    say "drawing with subgroups of $1, as a $2"
    [[ $("${posing[@]}" "$build/diorama" devices) == "$2"* ]] || fail "the device is not the mock"
    "${posing[@]}" ctest --test-dir "$build" --output-on-failure --no-tests=error -j 2 \
        -R "^render_(${core_tests[*]})\$"
    # Lavapipe takes a subgroup's barrier for its group's, so as a GPU it gets probes wrong.
    "${posing[@]}" "$build/test/render/test_render_reflections" '*mirror*'
}

# Shaders take other paths on a CPU, so lavapipe also poses as a GPU.
check_paths() {
    run_core_tests 8 gpu
}

check_subgroups() {
    run_core_tests 4 gpu
    run_core_tests 16 gpu
    run_core_tests 4 cpu
    run_core_tests 16 cpu
}

(($# > 0)) || set -- spirv compilers paths subgroups
for check; do
    [[ $check =~ ^(spirv|compilers|paths|subgroups)$ ]] ||
        fail "there is no check \"$check\"; there are spirv, compilers, paths and subgroups"
    "check_$check"
    say "$check: passed"
done
