#!/usr/bin/env bash
# usage: tests/ecosystem/fresh_clone.sh
# Builds the last commit from a clone, installs it, deletes the clone, and runs what is installed.
# It takes a whole build, so ctest leaves it out.
set -- .
# shellcheck source=tests/ecosystem/common.sh
source "$(dirname "$0")/common.sh"
require git jq ninja

git clone --quiet "file://$source_dir" clone
exits 0 cmake -S clone -B clone/build -G Ninja
exits 0 cmake --build clone/build --parallel "$(nproc)"
exits 0 cmake --install clone/build --prefix "$scratch/prefix"
rm -rf clone
does_main_job prefix/bin/spvhound out
echo "The installed program works without its sources and build tree."
