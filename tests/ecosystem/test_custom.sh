#!/usr/bin/env bash
# The custom target, with the example's adapter and with a driver that has a planted fault.
# shellcheck source=tests/ecosystem/common.sh
source "$(dirname "$0")/common.sh"
require cc jq
quick=(--runs 100 --jobs 1 --seed 1 --reduce-time 0)

cc -shared -fPIC "$source_dir/examples/custom/adapter.c" -lspirv-cross-c-shared -o example.so
exits 0 "$spvhound" fuzz --lib example.so --out example "${quick[@]}"
grep -q '^Coverage comes from .*/libspirv-cross-c-shared' last.log || fail "covers the wrong library"
json_holds example/summary.json '.targets[] | .blocks > .seed_blocks and .seed_blocks > 1000'

# The adapter has no run path, and names the maths library first.
mkdir driver
cc -shared -fPIC -g -Dspvhound_run=driver_compile "$source_dir/tests/ecosystem/planted.c" \
    -o driver/libdriver.so
cc -shared -fPIC -x c - -Wl,--no-as-needed -lm -Ldriver -ldriver -o adapter.so <<'END'
int driver_compile(const unsigned *words, unsigned long count);
int spvhound_run(const unsigned *words, unsigned long count) { return driver_compile(words, count); }
END
exits 2 "$spvhound" fuzz --lib adapter.so --out out "${quick[@]}"
says libdriver.so
says LD_LIBRARY_PATH

mv adapter.so driver/
exits 0 "$spvhound" fuzz --lib driver/adapter.so --out out "${quick[@]}"
json_holds out/findings/*/finding.json \
    '(.title | contains("planted_fault")) and (.library | endswith("/adapter.so"))'
exits 1 "$spvhound" repro out/findings/*
says planted_fault

exits 2 "$spvhound" fuzz custom
says 'spvhound_run()'
