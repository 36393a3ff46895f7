#!/usr/bin/env bash
# A job array on a Slurm cluster of one node, with one shard killed midway and a second night.
# shellcheck source=tests/ecosystem/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/ecosystem/shards.sh
source "$source_dir/tests/ecosystem/shards.sh"
require cc jq munged mungekey sbatch slurmctld slurmd

mkdir state spool
mungekey --create --keyfile munge.key
start munged munged --foreground --force --key-file "$scratch/munge.key" \
    --socket "$scratch/munge.socket" --pid-file "$scratch/munge.pid" --seed-file "$scratch/munge.seed"
eventually test -S munge.socket

export SLURM_CONF=$scratch/slurm.conf
cat >slurm.conf <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$(free_port)
SlurmdPort=$(free_port)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$scratch/munge.socket
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/pgid
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=node NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=3
PartitionName=all Nodes=node Default=YES Hidden=YES
END
before_stopping() {
    timeout 10 scancel --user "$(id -un)"
    eventually queue_is_empty
}
queue_is_empty() { [[ -z $(timeout 10 squeue --all --noheader) ]]; }
node_is_idle() { [[ $(sinfo --all --noheader --format %T) == idle ]]; }
start slurmctld slurmctld -D
eventually test -s slurmctld.pid
start slurmd slurmd -D -N node
eventually node_is_idle

build_planted
write_stalling_program /2
out="$scratch/the night's work"
night=(env "SPVHOUND=$scratch/stalling" "$source_dir/scripts/fuzz-slurm" --shards 3 --out "$out"
    --sbatch --cpus-per-task=1 --sbatch --job-name=mine
    --lib "$scratch/planted.so" --runs 100 --reduce-time 0 --fail-on-new)

exits 0 "${night[@]}"
exits 2 "${night[@]}"
says 'is still in use by job'
[[ ! -e $out/merged ]] || fail "the merge did not wait for the shards"
kill_midway "$out/shards/2"
eventually queue_is_empty
says 'shards/2: half-written' "$out/logs/merge.log"
json_holds "$out/merged/summary.json" '(.problems | length) == 1 and .counts.new == 1'
merge_holds_all "$out/merged" "$out"/shards/{1,2,3}

# The killed shard resumes with the others.
exits 0 "${night[@]}" --wait --baseline "$scratch/planted.so" --fail-on-rank 4
json_holds "$out/merged/summary.json" '.findings[0].on_baseline'
json_holds "$out/merged/summary.json" '.problems == [] and .counts.new == 0 and .counts.known == 1'
