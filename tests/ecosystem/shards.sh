# What the two cluster tests share: a shard that runs until it is killed, and checks of the merge.
# shellcheck shell=bash disable=SC2154 # common.sh comes first

# Writes `stalling`, which is spvhound, except that a campaign in a folder that ends with $1 has no
# end and leaves its process id in stalled.pid. So the kill cannot come too late.
write_stalling_program() {
    cat >stalling <<END
#!/bin/bash
if [[ \$1 == fuzz && \$3 == *$1 && ! -e ${scratch@Q}/stalled.pid ]]; then
    echo \$\$ >${scratch@Q}/stalled.pid
    set -- "\$@" --runs 1000000000 --time 5m
fi
exec ${spvhound@Q} "\$@"
END
    chmod +x stalling
}

# usage: kill_midway SHARD
kill_midway() {
    eventually has_finding "$1"
    kill -KILL "$(<stalled.pid)"
}

# usage: merge_holds_all MERGED SHARD...
merge_holds_all() {
    local shard file count=0
    for shard in "${@:2}"; do
        for file in "$shard"/corpus/*/* "$shard"/findings/*/finding.json; do
            [[ -f $1/${file#"$shard/"} ]] || fail "the merge lacks $file"
            count=$((count + 1))
        done
    done
    [[ -s $1/report.html ]] || fail "$1 has no report"
    echo "$1 holds all $count files of $(($# - 1)) shards"
}
