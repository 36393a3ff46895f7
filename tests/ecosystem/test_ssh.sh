#!/usr/bin/env bash
# GNU parallel over an sshd on loopback, with one shard killed midway and one host that is down.
# shellcheck source=tests/ecosystem/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/ecosystem/shards.sh
source "$source_dir/tests/ecosystem/shards.sh"
require cc jq parallel rsync ssh ssh-keygen sshd

# As root, sshd needs this empty folder, which its service would have made.
if ((EUID == 0)) && [[ ! -d /run/sshd ]]; then
    mkdir -m 755 /run/sshd
    after_stopping() { rmdir /run/sshd; }
fi
ssh-keygen -q -t ed25519 -N '' -f host_key
ssh-keygen -q -t ed25519 -N '' -f user_key
port=$(free_port)
mkdir home
cat >sshd_config <<END
ListenAddress 127.0.0.1:$port
HostKey $scratch/host_key
PidFile none
AuthorizedKeysFile $scratch/user_key.pub
AuthenticationMethods publickey
StrictModes no
SetEnv HOME=$scratch/home
END
echo "[127.0.0.1]:$port $(<host_key.pub)" >known_hosts
cat >ssh_config <<END
Host down
    ProxyCommand false
Host *
    HostName 127.0.0.1
    Port $port
    IdentityFile $scratch/user_key
    IdentitiesOnly yes
    IdentityAgent none
    UserKnownHostsFile $scratch/known_hosts
    BatchMode yes
END
start sshd "$(command -v sshd)" -D -e -f "$scratch/sshd_config"
eventually grep -q 'Server listening' sshd.log
export PARALLEL_SSH="ssh -F $scratch/ssh_config" PARALLEL_HOME=$scratch/home

build_planted
write_stalling_program /two
remote="$scratch/the host's shards"
night=("$source_dir/scripts/fuzz-ssh" --out out --remote-dir "$remote" --fail-on-new
    --remote-program "$scratch/stalling" --lib "$scratch/planted.so" --runs 100 --jobs 1 --reduce-time 0)

start night "${night[@]}" --host one --host two --host down
kill_midway "$remote/two"
status=0
wait "${started[-1]}" || status=$?
unset 'started[-1]'
((status == 1)) || fail "exit status $status after a new finding"
says 'two: its campaign did not finish' night.log
says 'down: its campaign did not finish' night.log
says 'shards/two: half-written' night.log
json_holds out/merged/summary.json '(.problems | length) == 2 and .counts.new == 1'
merge_holds_all out/merged "$remote"/{one,two}

# The killed shard resumes with the other.
exits 0 "${night[@]}" --host one --host two
json_holds out/merged/summary.json '.problems == [] and .counts.new == 0 and .counts.known == 1'

# A tilde is the remote home, and wildcards are plain characters.
ln -s "$spvhound" home/spvhound
cp planted.so home
exits 0 "$source_dir/scripts/fuzz-ssh" --out tilde --host one --remote-program=~/spvhound \
    --remote-dir='~/my [shards]' --lib=~/planted.so --runs 100 --jobs 1 --reduce-time 0 \
    --baseline=~/planted.so --fail-on-rank=4
json_holds tilde/merged/summary.json '.findings[0].on_baseline'
merge_holds_all tilde/merged 'home/my [shards]/one'

exits 2 "${night[@]}" --host down
says 'no host finished'
exits 2 "${night[@]}" --host -oProxyCommand=false
says 'is not [USER@]NAME'
