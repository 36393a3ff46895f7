# shellcheck shell=bash
# What the benchmarks share. They need a build (scripts/setup), jq, and an idle machine.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
spvhound=${SPVHOUND:-$root/build/spvhound}
# BENCH_KEEP names a folder in which to keep the campaigns.
if [[ -n ${BENCH_KEEP-} ]]; then
    work=$BENCH_KEEP
    mkdir -p "$work"
else
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
fi

die() {
    echo "${0##*/}: $*" >&2
    exit 2
}
[[ -x $spvhound ]] || die "$spvhound is not built: run scripts/setup"
command -v jq >/dev/null || die "jq is not installed"

# Prints the comment at the top of the script.
usage() {
    sed -n '2,/^[^#]/s/^# \?//p' "$0" | grep -v '^shellcheck'
}

# read_options NAME... -- ARGUMENTS: "--NAME VALUE" sets the variable NAME, and the other arguments
# go to `operands`.
read_options() {
    local names=" "
    while [[ $1 != -- ]]; do
        names+="$1 "
        shift
    done
    shift
    operands=()
    while (($#)); do
        case $1 in
        -h | --help)
            usage
            exit 0
            ;;
        --*)
            [[ $names == *" ${1#--} "* && ${2-} =~ ^[0-9]+$ ]] || die "bad option $1 (see --help)"
            printf -v "${1#--}" %s "$2"
            shift
            ;;
        *) operands+=("$1") ;;
        esac
        shift
    done
}

# in_background COMMAND...: waits for a free core first. finish_background waits for them all.
running=0
in_background() {
    if ((running >= $(nproc))); then
        wait -n
        running=$((running - 1))
    fi
    "$@" &
    running=$((running + 1))
}
finish_background() {
    for (( ; running > 0; running--)); do wait -n; done
}

# campaign NAME ARGUMENTS...: one job, from the shipped seeds, into $work/NAME.
campaign() {
    "$spvhound" fuzz --jobs 1 --reduce-time 0 --out "$work/$1" "${@:2}" >/dev/null
}

# The CPU seconds of a session's processes, and of those that they have waited for.
session_seconds() {
    { cat /proc/[0-9]*/stat 2>/dev/null || true; } |
        awk -v session="$1" -v hertz="$(getconf CLK_TCK)" '{ sub(/.*\) /, "") }
            $4 == session { ticks += $12 + $13 + $14 + $15 } END { print int(ticks / hertz) }'
}

# campaign_for_cpu SECONDS NAME ARGUMENTS...: a campaign that is stopped after so much CPU time, so
# that other work on the machine changes its result little.
campaign_for_cpu() {
    setsid "$spvhound" fuzz --jobs 1 --reduce-time 0 --time 100h --out "$work/$2" "${@:3}" \
        >/dev/null 2>"$work/$2.log" &
    local session=$!
    # The campaign must not outlive the script.
    while kill -0 "$session" 2>/dev/null && [[ -e /proc/$$ ]] &&
        (($(session_seconds "$session") < $1)); do sleep 1; done
    kill "$session" 2>/dev/null || die "the campaign $2 ended early: $(tail -n 1 "$work/$2.log")"
    wait "$session" || true
}

# median FILTER NAME: of a figure of the target's entry, over the campaigns NAME-1, NAME-2, ...
median() {
    jq ".targets[0] | $1" "$work/$2"-[0-9]*/summary.json | median_of_lines
}
median_of_lines() {
    jq -s 'sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2'
}
ratio() {
    jq -rn --argjson a "$1" --argjson b "$2" 'if $b > 0 then $a / $b * 10 | round / 10 else "-" end'
}
