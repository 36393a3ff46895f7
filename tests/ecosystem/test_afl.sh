#!/usr/bin/env bash
# AFL++ reaches the example's fault with the mutator, from a seed that does not trigger it.
# shellcheck source=tests/ecosystem/common.sh
source "$(dirname "$0")/common.sh"
require afl-clang-fast afl-fuzz nm
library=$build_dir/lib/spvhound/spvhound-afl.so

! nm --dynamic --defined-only "$library" | grep -v ' afl_custom_' || fail "these are exported"

exits 0 afl-clang-fast -fsanitize=fuzzer "$source_dir/examples/libfuzzer/target.c" -o target
mkdir seeds
cp "$build_dir/lib/spvhound/seeds/spirv/shader/minimal.spv" seeds/
# The second line leaves the system's settings as they are.
exits 0 env AFL_CUSTOM_MUTATOR_LIBRARY="$library" AFL_CUSTOM_MUTATOR_ONLY=1 AFL_BENCH_UNTIL_CRASH=1 \
    AFL_SKIP_CPUFREQ=1 AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 AFL_NO_AFFINITY=1 AFL_NO_UI=1 \
    afl-fuzz -i seeds -o out -s 1 -E 200000 -t 5000 -- ./target
crashes=(out/default/crashes/id*)
says SPV_AMD_ "${crashes[0]}"
