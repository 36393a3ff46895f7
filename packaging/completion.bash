# Bash completion for spvhound. It asks the program for its commands, options and targets.
# shellcheck shell=bash

# Prints NAME and NAME@VERSION for each target. Versions are offered only after an @.
_spvhound_targets() {
    "$1" targets --json 2>/dev/null | awk -F '"' -v typed="$2" '
        $2 == "name" { name = $4; if (typed !~ /@/) print name }
        $2 == "version" && typed ~ /@/ { print name "@" $4 }'
}

_spvhound() {
    local program=${1/#\~/$HOME} words current previous help choices
    # Bash's own words are split at @, so take them from the line.
    read -ra words <<<"${COMP_LINE:0:COMP_POINT}"
    [[ ${COMP_LINE:COMP_POINT-1:1} == ' ' ]] && words+=('')
    current=${words[-1]} previous=${words[-2]}
    COMPREPLY=()
    if ((${#words[@]} == 2)); then
        choices="$("$program" --help | awk '/^  [a-z]/ { print $1 }') --help --version"
    else
        help=$("$program" "${words[1]}" --help 2>/dev/null) || return 0
        if [[ $previous == --target ]]; then
            choices=$(_spvhound_targets "$program" "$current")
        elif [[ $previous == -* ]] && grep -qE -- "^  (-., )?$previous(, --[a-z-]+)? [A-Z]" <<<"$help"; then
            return 0 # an option's value, for which Bash offers files
        elif [[ $current == -* ]]; then
            choices="$(sed -nE 's/^  (-., )?(--[a-z-]+).*/\2/p' <<<"$help") --help"
        elif [[ ${help%%$'\n'*} == *TARGET* ]]; then
            choices=$(_spvhound_targets "$program" "$current")
        fi
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
    # Bash replaces only its own last word, which is $2.
    local kept=${current%"$2"}
    COMPREPLY=("${COMPREPLY[@]#"$kept"}")
}

complete -o default -F _spvhound spvhound
