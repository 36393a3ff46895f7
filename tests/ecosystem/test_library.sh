#!/usr/bin/env bash
# The installed mutator library: its symbols, its promises, and a libFuzzer target that links it.
# shellcheck source=tests/ecosystem/common.sh
source "$(dirname "$0")/common.sh"
require clang nm pkg-config
exits 0 cmake --install "$build_dir" --prefix "$scratch/prefix"
export PKG_CONFIG_PATH=$scratch/prefix/lib/pkgconfig
example=$source_dir/examples/libfuzzer

exported=$(nm --extern-only --defined-only prefix/lib/libspvhound.a | awk 'NF == 3 { print $3 }' | xargs)
[[ $exported == 'spvhound_mutate spvhound_mutator_create spvhound_mutator_destroy' ]] ||
    fail "the library exports $exported"

read -ra flags < <(pkg-config --cflags --libs spvhound)
clang -std=c99 -pedantic -Werror -fsanitize=address "$source_dir/tests/ecosystem/api_user.c" \
    "${flags[@]}" -o api_user
exits 0 ./api_user

read -ra flags < <(pkg-config --libs spvhound-libfuzzer)
clang -fsanitize=fuzzer "$example/target.c" "${flags[@]}" -o with_pkg_config
clang -fsanitize=fuzzer "$example/target.c" -o without
exits 0 env CC=clang cmake -S "$example" -B example -DCMAKE_PREFIX_PATH="$scratch/prefix"
exits 0 cmake --build example

# From no seeds at all.
run=(-seed=1 -runs=50000)
exits 0 ./without "${run[@]}"
for fuzzer in ./with_pkg_config example/fuzzer; do
    exits 77 "$fuzzer" "${run[@]}" -exact_artifact_path=crash
    says SPV_AMD_ crash
    rm crash
done
exits 2 env SPVHOUND_MUTATOR=shadres ./with_pkg_config "${run[@]}"
says SPVHOUND_MUTATOR=shadres
