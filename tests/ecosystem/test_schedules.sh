#!/usr/bin/env bash
# The examples of nightly schedules pass their linters.
# shellcheck source=tests/ecosystem/common.sh
source "$(dirname "$0")/common.sh"
require actionlint systemd-analyze
examples=$source_dir/examples/nightly

exits 0 actionlint "$examples/github-workflow.yml"

# It checks that the program exists, and only warns of a misspelled key.
cp "$examples/spvhound-nightly.timer" .
sed "s|/usr/bin/spvhound-nightly|$source_dir/scripts/nightly|" "$examples/spvhound-nightly.service" \
    >spvhound-nightly.service
exits 0 env XDG_RUNTIME_DIR="$scratch" systemd-analyze --user verify ./spvhound-nightly.{service,timer}
! grep spvhound last.log || fail "systemd-analyze has complaints"
