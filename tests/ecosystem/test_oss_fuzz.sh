#!/usr/bin/env bash
# fuzzers/build.sh under the contract of OSS-Fuzz and ClusterFuzzLite.
# shellcheck source=tests/ecosystem/common.sh
source "$(dirname "$0")/common.sh"
require clang clang++ unzip zip
flags='-O1 -fno-omit-frame-pointer -gline-tables-only -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION'
flags+=' -fsanitize=address -fsanitize=fuzzer-no-link'
export CC=clang CXX=clang++ CFLAGS=$flags CXXFLAGS=$flags
export LIB_FUZZING_ENGINE=-fsanitize=fuzzer OUT=$scratch/out WORK=$scratch SPVHOUND_PREFIX=$build_dir

exits 2 env SPIRV_TOOLS_PREFIX="$scratch" "$source_dir/fuzzers/build.sh"
says 'has no libSPIRV-Tools.a'
exits 0 "$source_dir/fuzzers/build.sh"

# They run elsewhere than they are built, so they must need nothing but the C and C++ runtimes.
mv out elsewhere
for name in val dis opt as; do
    fuzzer=elsewhere/spirv_${name}_fuzzer
    ! readelf --dynamic "$fuzzer" | grep -iE 'NEEDED.*(spirv|spvhound)' || fail "$fuzzer needs these"
    unzip -q "${fuzzer}_seed_corpus.zip" -d "seeds-$name"
    (($(find "seeds-$name" -type f | wc -l) >= 10)) || fail "$fuzzer has too few seeds"
    # The seeds must all pass. Mutants may well crash Debian's release, so none is run.
    exits 0 "$fuzzer" -runs=0 "seeds-$name"
    says __asan_init <(nm "$fuzzer")
    [[ $name == as ]] || says 'found LLVMFuzzerCustomMutator'
done
