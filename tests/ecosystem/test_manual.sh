#!/usr/bin/env bash
# The manual page and the completion know every command and option of --help.
# shellcheck source=tests/ecosystem/common.sh
source "$(dirname "$0")/common.sh"
require man
# shellcheck source=packaging/completion.bash
source "$source_dir/packaging/completion.bash"

MANWIDTH=200 LC_ALL=C.UTF-8 man --warnings --local-file "$build_dir/spvhound.1.gz" >manual 2>warnings.log
[[ ! -s warnings.log ]] || fail "man has complaints"

# usage: complete_line TEXT [BASH'S LAST WORD]
complete_line() {
    COMP_LINE="spvhound $1"
    COMP_POINT=${#COMP_LINE}
    _spvhound "$spvhound" "${2-${1##* }}"
    printf '%s\n' "${COMPREPLY[@]}" >offers
}
offers() { grep -qxF -- "$1" offers || fail "'$COMP_LINE' does not complete to $1"; }

# The commands come from the sources, so a change of --help's layout cannot empty both sides.
for command in $(sed -n 's/^const Command command_\([a-z]*\) = {$/\1/p' "$source_dir"/cli/*.c) fuzz; do
    complete_line ''
    offers "$command"
    sed -n "/^   $command\$/,/^ \{0,3\}[a-zA-Z]/p" manual >section
    says "spvhound $command" section
    complete_line "$command --"
    for option in $("$spvhound" "$command" --help | grep -oP '^  (-., )?\K--\S+'); do
        offers "$option"
        grep -qE -- "^ {7}(-., )?$option( |$)" section || fail "the manual lacks $command $option"
    done
done
grep -qx ' *--reduce-time DURATION' manual || fail "a long option runs into its description"

complete_line 'fuzz v'
offers val
complete_line 'repro x.spv --target op'
offers opt
complete_line 'fuzz val@' @
grep -q '^@20' offers || fail "no build is offered after val@"
complete_line 'fuzz --out v'
((${#COMPREPLY[@]} == 0)) || fail "targets are offered as a folder"
