#!/usr/bin/env bash
# usage: tests/ecosystem/conda_alone.sh
# On Debian 12, sets up the last commit as on a system with no apt and no compiler, and runs it. All
# that set-up and CMake see are the basic commands, micromamba, and the two libraries that
# conda-forge lacks. It takes a whole build and some gigabytes, so ctest leaves it out.
set -- .
# shellcheck source=tests/ecosystem/common.sh
source "$(dirname "$0")/common.sh"
require dpkg git jq micromamba

mkdir -p system/{bin,include,lib}
dpkg --listfiles bash coreutils dash grep gzip sed | grep -E '^(/usr)?/bin/.' | xargs ln -sft system/bin
ln -s "$(command -v micromamba)" system/bin
ln -s /usr/include/{Zydis,Zycore,libiberty/*} system/include
ln -s /usr/lib/x86_64-linux-gnu/{libZydis.so*,libZycore.so*,libiberty.a} system/lib
echo 'set(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OFF)' >hidden.cmake
export SPVHOUND_TOOLS=$scratch/tools

git clone --quiet "file://$source_dir" clone
exits 0 env PATH="$scratch/system/bin" PKG_CONFIG_LIBDIR=/nowhere \
    CMAKE_TOOLCHAIN_FILE="$scratch/hidden.cmake" clone/scripts/setup
! grep -E '(^|[ =]|-I|-L)/usr/' clone/build/build.ninja || fail "the build has used Debian's files"
does_main_job clone/build/spvhound out
echo "spvhound builds and works with conda-forge's packages."
