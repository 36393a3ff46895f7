#!/usr/bin/env bash
# A script that could not do its job exits with 2. Slurm, parallel, rsync and spvhound are mocks.
# shellcheck source=tests/ecosystem/common.sh
source "$(dirname "$0")/common.sh"
mkdir mocks
PATH=$scratch/mocks:$PATH
export SPVHOUND=$scratch/mocks/spvhound STATE=$scratch

# usage: mock NAME <SCRIPT
mock() {
    { echo '#!/bin/bash' && cat; } >"mocks/$1"
    chmod +x "mocks/$1"
}

mock spvhound <<'END'
status=${1^^}_STATUS
[[ $1 != fuzz || ${SILENT-} ]] || { mkdir -p "$3" && date +%N >"$3/summary.json"; }
exit "${!status-0}"
END

# It runs a job at once. MERGE_JOB says what becomes of the one with a dependency.
mock sbatch <<'END'
echo "$*" >>"$STATE/sbatch.log"
id=7 fate=runs cluster=''
while [[ $1 != /dev/stdin ]]; do
    [[ $1 != --dependency ]] || id=8 fate=${MERGE_JOB-runs}
    [[ $1 != --clusters* ]] || cluster=';far'
    [[ $1 != --wait ]] || waits=yes
    shift
done
[[ $fate != refused ]] || exit 1
echo "$id$cluster"
case $fate in killed) exit 1 ;; cancelled) exit 0 ;; esac
SLURM_ARRAY_JOB_ID=$id SLURM_ARRAY_TASK_ID=1 SLURM_CPUS_ON_NODE=1 bash -s -- "${@:2}" >&2
status=$?
[[ -z $waits ]] || exit "$status"
END
mock scancel <<'END'
echo "$*" >>"$STATE/scancel.log"
END
# It shows the job QUEUED only if it is given the options NEEDS.
mock squeue <<'END'
[[ -z ${QUEUED-} || ${SQUEUE_PARTITION-} || $* != *"${NEEDS-}"* ]] || echo "$QUEUED"
exit "${QUEUE_FAILS:-0}"
END

slurm=("$source_dir/scripts/fuzz-slurm" --shards 1 --out slurm)
exits 0 "${slurm[@]}" --wait
MERGE_STATUS=1 exits 1 "${slurm[@]}" --wait
MERGE_STATUS=139 exits 2 "${slurm[@]}" --wait
FUZZ_STATUS=2 exits 2 "${slurm[@]}" --wait
says 'no shard finished'
for fate in killed cancelled; do
    MERGE_JOB=$fate exits 2 "${slurm[@]}" --wait
    says 'cancelled or killed'
done
[[ ! -e scancel.log ]] || fail "an array was cancelled although its merge was submitted"
MERGE_JOB=refused exits 2 "${slurm[@]}"
MERGE_JOB=refused exits 2 "${slurm[@]}" --wait
says 7 scancel.log

exits 0 "${slurm[@]}" --sbatch --job-name=mine --sbatch --clusters=near,far --sbatch --dependency=singleton
says 'singleton --dependency afterany:7 --clusters far' sbatch.log
for needs in --all '--clusters far'; do
    QUEUED='8 mine' NEEDS=$needs SQUEUE_PARTITION=other exits 2 "${slurm[@]}"
    says 'is still in use by job 8'
done
QUEUED='87 mine' exits 0 "${slurm[@]}"
QUEUED='' QUEUE_FAILS=1 exits 2 "${slurm[@]}"

mock parallel <<'END'
while [[ $1 != --joblog ]]; do shift; done
[[ -z ${PARALLEL_FAILS-} ]] || exit 255
printf 'Seq\n1\tone\t0\t0\t0\t0\t0\t0\n' >"$2"
END
mock rsync <<'END'
exit "${RSYNC_STATUS-0}"
END
ssh=("$source_dir/scripts/fuzz-ssh" --host one --out ssh)
exits 0 "${ssh[@]}"
PARALLEL_FAILS=yes exits 2 "${ssh[@]}"
says 'no host finished'
MERGE_STATUS=1 exits 1 "${ssh[@]}"
MERGE_STATUS=139 exits 2 "${ssh[@]}"
RSYNC_STATUS=12 exits 2 "${ssh[@]}"
says 'no finished campaign could be copied'

nightly=("$source_dir/scripts/nightly" --out nightly)
exits 0 "${nightly[@]}" --no-regression
FUZZ_STATUS=1 exits 1 "${nightly[@]}" --no-regression
for status in 0 1; do
    SILENT=yes FUZZ_STATUS=$status exits 2 "${nightly[@]}" --no-regression
    REGRESS_STATUS=$status exits 2 "${nightly[@]}"
    says 'regress: could not do its job'
done

touch file
exits 2 "${slurm[@]}" --out file/below
exits 2 "${ssh[@]}" --out file/below
exits 2 "$source_dir/scripts/build-sanitized" --work file/below
mkdir -p checkout/scripts
cp "$source_dir/scripts/fuzz" checkout/scripts
ln -s /bin/false checkout/scripts/setup
exits 2 checkout/scripts/fuzz
