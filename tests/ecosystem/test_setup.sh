#!/usr/bin/env bash
# scripts/setup without apt. The system is a prefix of this test's, and conda and CMake only take
# notes. tests/ecosystem/conda_alone.sh does the same for real.
# shellcheck source=tests/ecosystem/common.sh
source "$(dirname "$0")/common.sh"
mkdir -p checkout system/{bin,include}
cp -r "$source_dir/scripts" checkout
for program in bash cat dirname gzip mkdir nproc rm tail; do
    ln -s "$(command -v "$program")" system/bin
done
setup() { env -i PATH="$scratch/system/bin" SPVHOUND_TOOLS="$scratch/tools" checkout/scripts/setup "$@"; }
# usage: program PATH [SCRIPT]
program() { printf '#!/bin/bash\n%s\n' "${2-}" >"$1" && chmod +x "$1"; }
headers() { for header; do mkdir -p "system/include/$(dirname "$header")" && touch "system/include/$header"; done; }
expect_missing() {
    diff <(sed -n 's/^setup: missing: \([^ ]*\).*/\1/p' last.log) <(printf '%s\n' "$@") ||
        fail "the wrong things are called missing"
}

program system/bin/cmake 'echo cmake version 3.22.1'
program system/bin/ninja
headers jansson.h demangle.h
exits 2 setup
expect_missing clang CMake pkg-config "SPIRV-Tools'" glslangValidator "elfutils'" xxHash SPIRV-Tools \
    glslang SPIRV-Headers Zydis

program cmake "echo \"\$*\" >>'$scratch/cmake.calls'; echo cmake version 4.0.0"
# shellcheck disable=SC2016 # for the program to expand
program system/bin/micromamba 'mkdir -p "$5/bin"; echo "$*" >>conda.calls; /bin/cp cmake "$5/bin"'
exits 2 setup
expect_missing Zydis

# conda-forge's compiler takes conda-forge's libraries, even one that the system has.
headers Zydis/Disassembler.h
exits 0 setup
says 'left out, for lack of what it needs: the target cross'
for package in compiler-rt=19 'cmake>=3.25' jansson elfutils; do
    grep -qxF "$package" tools/build/.installed || fail "$package is not installed"
done
! grep -x ninja tools/build/.installed || fail "the system's Ninja is not used"
says "-DCMAKE_PREFIX_PATH=$scratch/tools/build;$scratch/system" cmake.calls
says "-DIR_PREFIX=$scratch/tools/llvm-22" cmake.calls
! grep -vF -- '--override-channels --channel conda-forge' conda.calls || fail "another channel is used"

rm conda.calls
exits 0 setup
[[ ! -e conda.calls ]] || fail "a second run installs again"

for name in clang clang++ clang-14 llvm-spirv-14 pkg-config spirv-as glslangValidator; do
    program "system/bin/$name"
done
cp cmake system/bin
headers elfutils/libdw.h spirv-tools/linker.hpp glslang/Public/resource_limits_c.h vulkan/vulkan_core.h
exits 0 setup --without-llvm
[[ $(<tools/build/.installed) == xxhash ]] || fail "more than xxhash is installed"

program system/bin/micromamba 'exit 1'
rm -r tools/build
exits 2 setup
says 'could not install xxhash'
