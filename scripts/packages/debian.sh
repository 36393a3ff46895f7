# The part of scripts/setup that installs Debian 12's packages.
# shellcheck shell=bash disable=SC2154 # scripts/setup sets the variables

debian_packages=(
    clang clang-14 libclang-rt-14-dev libclang-rt-dev cmake ninja-build pkg-config python3
    libcriterion-dev libgmock-dev libdw-dev libelf-dev libiberty-dev libjansson-dev libxxhash-dev
    libzydis-dev
    glslang-dev glslang-tools spirv-headers spirv-tools spirv-cross libspirv-cross-c-shared-dev
    llvm-14 llvm-15 llvm-spirv-14 llvm-spirv-15 libvulkan-dev mesa-vulkan-drivers
)
llvm_packages=(llvm-22 llvm-22-dev libmlir-22-dev mlir-22-tools)
ci_packages=(
    chromium clang-format clang-tidy git jq libxml2-utils node-typescript shellcheck xxd
    afl++ dpkg-dev file man-db systemd unzip zip
    munge openssh-client openssh-server parallel rsync slurm-client slurmctld slurmd sysstat
)
# The cluster tests start servers of their own, so these packages' services must not run.
declare -A services=(
    [munge]=munge [openssh-server]=ssh [slurmctld]=slurmctld [slurmd]=slurmd [sysstat]=sysstat
)

is_debian_12() {
    command -v apt-get >/dev/null && grep -qsx VERSION_CODENAME=bookworm /etc/os-release
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

install_debian() {
    local package wanted=("${debian_packages[@]}") missing=()
    if [[ $with_llvm ]]; then wanted+=("${llvm_packages[@]}"); else wanted+=(llvm-14-dev); fi
    [[ -z $for_ci ]] || wanted+=("${ci_packages[@]}")
    for package in "${wanted[@]}"; do is_installed "$package" || missing+=("$package"); done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || command -v sudo >/dev/null || die "as root, run: apt-get install ${missing[*]}"
    say "installing ${missing[*]}"
    quietly as_root apt-get update || say "apt-get update failed; trying the lists that are here"
    # SYSTEMD_OFFLINE keeps the packages from starting services.
    quietly as_root env DEBIAN_FRONTEND=noninteractive SYSTEMD_OFFLINE=1 apt-get install --yes \
        --no-install-recommends -o DPkg::Lock::Timeout=120 "${missing[@]}" ||
        die "apt-get could not install them"
    for package in "${missing[@]}"; do
        [[ -z ${services[$package]-} ]] || quietly as_root systemctl disable "${services[$package]}" ||
            say "could not disable the service ${services[$package]}"
    done
}
