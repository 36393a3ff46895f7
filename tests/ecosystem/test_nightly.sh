#!/usr/bin/env bash
# scripts/nightly: its results, and each of its exit statuses.
# shellcheck source=tests/ecosystem/common.sh
source "$(dirname "$0")/common.sh"
require cc jq
nightly=$source_dir/scripts/nightly
build_planted
mkdir regression
night=("$nightly" --out out --regression regression --lib planted.so --jobs 1 --reduce-time 0)

exits 1 "${night[@]}" --runs 100 --no-regression
says 'fuzz: something new'
[[ -s out/report.html ]] || fail "no report"

exits 0 "$spvhound" regress regression --add out/findings/*
exits 0 "${night[@]}" --runs 100
json_holds out/summary.json '.counts.new == 0 and .counts.known == 1'
says '<testcase' out/regress.xml

# The fault has gone from the library: the corpus no longer matches.
echo 'int spvhound_run(void) { return 0; }' | cc -shared -fPIC -x c - -o planted.so
exits 1 "${night[@]}" --runs 100
says 'fuzz: nothing new'
says '<failure' out/regress.xml

exits 2 "${night[@]}" --time soon
says 'fuzz: could not do its job'
exits 2 "$nightly" --out

# Each night's build is the next one's baseline, so only the night after a change is red.
revision() { cc -O1 -shared -fPIC "$@" "$source_dir/tests/support/revisions/revisions.c" -o tool.so; }
kept=("$nightly" --out kept --no-regression --lib tool.so --keep-baseline --jobs 1 --runs 50)
revision
exits 0 "${kept[@]}"
json_holds kept/summary.json '.counts.known > 0'
revision -DWIDER
exits 2 "${kept[@]}" --time soon
exits 1 "${kept[@]}" --fail-on-rank 2
exits 1 "$spvhound" repro kept/findings/* --baseline "$(jq -r .baseline.library kept/findings/*/finding.json)"
says 'does not show it'
exits 0 "${kept[@]}"
copies=(kept/baselines/*)
((${#copies[@]} == 3)) || fail "kept ${copies[*]}"
exits 2 "$nightly" --keep-baseline

# SIGTERM reaches the campaign, which leaves a whole folder.
build_planted
start stopped "${night[@]}" --out stopped --time 5m
eventually has_finding stopped
kill -TERM "${started[0]}"
status=0
wait "${started[0]}" || status=$?
started=()
((status == 2)) || fail "exit status $status after SIGTERM"
json_holds stopped/summary.json '.counts.known == 1'
