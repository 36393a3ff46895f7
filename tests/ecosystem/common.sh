# What the script tests share. Each takes the build folder, and runs in a scratch folder.
# shellcheck shell=bash
set -euo pipefail
source_dir=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
build_dir=$(realpath "${1:?usage: $0 BUILD_DIR}")
spvhound=$build_dir/spvhound
export SPVHOUND=$spvhound
PATH=$PATH:/usr/sbin:${SPVHOUND_TOOLS:-${XDG_DATA_HOME:-$HOME/.local/share}/spvhound/tools}/actionlint/bin

scratch=$(mktemp -d)
cd "$scratch"
started=()

clean_up() {
    local status=$? index
    trap - EXIT
    if declare -F before_stopping >/dev/null; then before_stopping || true; fi
    for ((index = ${#started[@]} - 1; index >= 0; index--)); do
        kill "${started[index]}" 2>/dev/null || true
        wait "${started[index]}" 2>/dev/null || true
    done
    if declare -F after_stopping >/dev/null; then after_stopping || true; fi
    if ((status != 0 && status != 77)); then
        find "$scratch" -name '*.log' -size +0 -exec tail --verbose --lines 25 {} + >&2 || true
    fi
    rm -rf "$scratch"
    exit "$status"
}
trap clean_up EXIT
trap 'exit 2' INT TERM

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

require() {
    local tool
    for tool; do
        command -v "$tool" >/dev/null && continue
        [[ -z ${SPVHOUND_REQUIRE_ALL:-} ]] || fail "$tool is not installed"
        echo "[SKIP] ${0##*/}: $tool is not installed (scripts/setup --for-ci)"
        exit 77
    done
}

# usage: exits STATUS COMMAND...   Its output goes to last.log.
exits() {
    local status=0
    "${@:2}" >last.log 2>&1 || status=$?
    ((status == $1)) || fail "exit status $status, not $1: ${*:2}"
}

# usage: says TEXT [FILE]
says() {
    grep -qF -- "$1" "${2:-last.log}" || fail "${2:-the output} lacks '$1'"
}

# usage: json_holds FILE JQ_EXPRESSION
json_holds() {
    jq -e "$2" "$1" >/dev/null || fail "$1: not true: $2"
}

# usage: start NAME COMMAND...   Runs it until the test ends, with its output in NAME.log.
start() {
    "${@:2}" >"$1.log" 2>&1 &
    started+=($!)
}

eventually() {
    local deadline=$((SECONDS + 120))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "never became true: $*"
        sleep 0.1
    done
}

# Below the range that the kernel gives to outgoing connections.
free_port() {
    local port=$((20000 + SRANDOM % 12000))
    if grep -qs ":$(printf %04X "$port") " /proc/net/tcp{,6}; then free_port; else echo "$port"; fi
}

# Builds planted.so, a library for the custom target that crashes on one module in five.
build_planted() {
    cc -shared -fPIC -g "$source_dir/tests/ecosystem/planted.c" -o "$scratch/planted.so"
}

has_finding() {
    compgen -G "$1/findings/*/finding.json"
}

# The program's main job: a campaign that gains coverage, a report, and the regression corpus.
does_main_job() {
    exits 0 "$1" fuzz val --runs 300 --jobs 1 --seed 1 --reduce-time 0 --out "$2"
    json_holds "$2/summary.json" '.targets[] | .runs == 300 and .blocks > .seed_blocks and .seed_blocks > 0'
    [[ -s $2/report.html ]] || fail "$2 has no report"
    exits 0 "$1" regress --target val --jobs 1 --junit "$2/regress.xml"
    says '<testcase' "$2/regress.xml"
}
