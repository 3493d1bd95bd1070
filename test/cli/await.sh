# shellcheck shell=bash
# await COMMAND... repeats it until it succeeds, for as long as $process runs. A failure tells $seen.
await() {
    local deadline=$((SECONDS + ${PATIENCE:-120}))
    until "$@"; do
        if ! kill -0 "${process:?}" || ((SECONDS > deadline)); then
            echo "gave up waiting for: $* (last seen: ${seen[*]:-nothing})" >&2
            return 1
        fi
        sleep 0.05
    done
}
