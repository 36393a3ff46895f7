#!/usr/bin/env bash
# scripts/check-change on a git repository: red only for the commit that breaks something.
# shellcheck source=tests/ecosystem/common.sh
source "$(dirname "$0")/common.sh"
require actionlint git jq xmllint
exits 0 actionlint "$source_dir/examples/pull-request/github-workflow.yml"
! grep -E 'github\.(event|head_ref|ref_name)' "$source_dir/examples/pull-request/github-workflow.yml" ||
    fail "the workflow expands text that a pull request's author chooses"

export GIT_CONFIG_GLOBAL=/dev/null GIT_{AUTHOR,COMMITTER}_{NAME,EMAIL}=test
# usage: commit BRANCH SED_SCRIPT
commit() {
    git -C project checkout --quiet -b "$1" main
    sed -i "$2" project/validator.c
    git -C project commit --quiet --all --message "\$(touch $scratch/expanded)"
}
cp -r "$source_dir/tests/oracles/planted" project
git init --quiet --initial-branch main project
git -C project add .
git -C project commit --quiet --message 'A validator that has faults already'
# shellcheck disable=SC2016 # git allows this name, and nothing may expand it
bad='$(touch${IFS}expanded);bad'
commit good 's/round < count/round != count/'
commit unbuildable 's/return -1;/return/'
commit "$bad" 's/^    return -1;/    assert(binary->count < 2 || binary->words[1] != 0x10300);\n&/'
line=$(grep -n 0x10300 project/validator.c | cut -d: -f1)

# The first seed shows a fault that the base has too.
mkdir seeds
printf '\2\0\0\0\1\0\0\0' >seeds/old.spv
printf '\3\2\43\7\0\3\1\0\0\0\0\0\1\0\0\0\0\0\0\0' >seeds/header.spv
cp "$build_dir/lib/spvhound/seeds/spirv/kernel/address-spaces.cl.spv" seeds
# As a CI job has it: shallow, and with no branch checked out.
git clone --quiet --depth 2 --no-single-branch "file://$scratch/project" 'the checkout'
cd 'the checkout'
git checkout --quiet --detach origin/good
check() {
    "$source_dir/scripts/check-change" val --seeds ../seeds --no-default-seeds --runs 30 --seed 1 --jobs 1 \
        --reduce-time 0 --prepare 'git rev-parse HEAD >>../prepared' "$@" -- -DCMAKE_C_COMPILER=clang
}
results='spvhound-check'
failures() { xmllint --xpath 'string(//testsuite/@failures)' $results/junit.xml; }

exits 0 check --base HEAD^
git rev-parse HEAD^ HEAD | cmp - $results/prepared
says '| 0 of 1 |' $results/summary.md
says '- loop' $results/summary.md
says 'nothing new' $results/summary.md
json_holds $results/campaign/summary.json '.runs == 30 and any(.findings[]; .kind == "assertion" and .on_baseline)'
json_holds $results/findings.sarif '.runs[0] | .results == [] and .invocations[0].executionSuccessful'
[[ $(failures) == 0 ]] || fail "the good commit has failures"

# The campaign is kept, as by a cache, and a second run does not take the fault for known.
for _ in 1 2; do
    exits 1 check --base origin/main --change "origin/$bad"
    says '1 new group' $results/summary.md
done
says "validator.c:$line |" $results/summary.md
[[ $(failures) == 1 ]] || fail "the bad commit has $(failures) failures"
json_holds $results/findings.sarif "[.runs[0].results[].locations[0].physicalLocation |
    .artifactLocation.uri, .region.startLine] == [\"validator.c\", $line]"
[[ -z $(find "$scratch" -name expanded) ]] || fail "a shell has read a branch's name or a title"

exits 2 check --base origin/main --change origin/unbuildable
says 'the change does not build'
says 'could not be done' $results/summary.md
[[ ! -e $results/junit.xml && ! -e $results/findings.sarif ]] || fail "the last run's results are left"

exits 0 check --base HEAD^
says 'nothing new' $results/summary.md

exits 2 check --base=--output=written
says 'is no commit'
exits 2 check --base HEAD^ --time soon
says 'could not be done' $results/summary.md
exits 2 check --base HEAD^ --work .
says 'holds other files'
[[ $(git status --porcelain) == '?? last.log' ]] || fail "the checkout has changed"
