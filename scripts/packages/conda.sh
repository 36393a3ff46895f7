# The part of scripts/setup that installs from conda-forge.
# shellcheck shell=bash disable=SC2154 # scripts/setup sets the variables

conda=$(command -v micromamba || command -v mamba || command -v conda || true)

conda_has() { [[ -e $tools_dir/$1/.installed ]]; }

# usage: install_conda FOLDER PACKAGE...
# The marker tells a finished installation from one that was interrupted.
install_conda() {
    local folder=$tools_dir/$1
    ! conda_has "$1" || return 0
    shift
    if [[ -z $conda ]]; then
        say "no $*: put micromamba, mamba or conda on PATH to get it from conda-forge"
        return
    fi
    say "installing $* from conda-forge"
    rm -rf "$folder"
    if quietly "$conda" create --yes --quiet --prefix "$folder" --override-channels \
        --channel conda-forge "$@"; then
        printf '%s\n' "$@" >"$folder/.installed"
    else
        rm -rf "$folder"
        say "could not install $*"
    fi
}

# A folder's name makes it a build: see docs/targets.md.
install_conda_builds() {
    local release
    for release in 2026.4 "${releases[@]}" ${for_ci:+2024.3 2026.2}; do
        install_conda "spirv-tools-$release" "spirv-tools=$release"
    done
    install_conda glslang-16.6.0 glslang=16.6.0
    install_conda spirv-headers-1.4.350.0 spirv-headers=1.4.350.0
    install_conda translator-23 libllvmspirv23=23.1.1
    # The newest release whose program conda-forge has. It stands in for that of release 23.
    install_conda llvm-spirv-19 llvm-spirv-19 llvm-tools=19
    install_conda mesa-26.2 mesa-lavapipe=26.2
    [[ -z $for_ci ]] || install_conda actionlint actionlint
}
