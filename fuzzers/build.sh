#!/usr/bin/env bash
# Builds plain libFuzzer targets for SPIRV-Tools, with seed archives, as the build.sh of OSS-Fuzz or
# ClusterFuzzLite: it uses CC, CXX, CFLAGS, CXXFLAGS, LIB_FUZZING_ENGINE, OUT and, if set, WORK.
#
#   SPIRV_TOOLS_PREFIX  a static SPIRV-Tools, built with the same flags and installed there
#                       (default: the system's, which gives no coverage)
#   SPVHOUND_PREFIX     an installed spvhound, or its build tree (default: build this checkout)
set -euo pipefail
: "${CC:?}" "${CXX:?}" "${LIB_FUZZING_ENGINE:?}" "${OUT:?}"
here=$(dirname "$(realpath "$0")")
scratch=$(mktemp -d "${WORK:-${TMPDIR:-/tmp}}/spvhound-fuzzers.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$OUT"
OUT=$(realpath "$OUT")
read -ra c_flags <<<"${CFLAGS:-}"
read -ra cxx_flags <<<"${CXXFLAGS:-}"
read -ra engine <<<"$LIB_FUZZING_ENGINE"

if [[ ${CFLAGS:-} == *-fsanitize=memory* ]]; then
    echo "build.sh: the mutator is not instrumented, so MemorySanitizer cannot be used" >&2
    exit 2
fi

# The mutator is not under test, so it gets none of the flags.
if [[ -z ${SPVHOUND_PREFIX:-} ]]; then
    SPVHOUND_PREFIX=$scratch/spvhound
    env -u CC -u CXX -u CFLAGS -u CXXFLAGS cmake -S "$here/.." -B "$SPVHOUND_PREFIX"
    cmake --build "$SPVHOUND_PREFIX" --parallel "$(nproc)" --target libfuzzer seeds
fi
mutator=("-Wl,--undefined=LLVMFuzzerCustomMutator" "$SPVHOUND_PREFIX"/lib/libspvhound{-libfuzzer,}.a)

includes=()
libraries=(-l:libSPIRV-Tools-opt.a -l:libSPIRV-Tools.a)
if [[ -n ${SPIRV_TOOLS_PREFIX:-} ]]; then
    includes=(-I "$SPIRV_TOOLS_PREFIX/include")
    archive=$(find "$SPIRV_TOOLS_PREFIX"/lib* -name libSPIRV-Tools.a -print -quit) || true
    if [[ -z $archive ]]; then
        echo "build.sh: $SPIRV_TOOLS_PREFIX has no libSPIRV-Tools.a under lib" >&2
        exit 2
    fi
    libraries=("${archive%.a}-opt.a" "$archive")
else
    echo "build.sh: the system's SPIRV-Tools is not instrumented; set SPIRV_TOOLS_PREFIX" >&2
fi

# usage: build SOURCE SEED_FOLDER SEED_PATTERN [LINK_ARGUMENT...]
build() {
    local source=$here/$1 name=spirv_${1%.*}_fuzzer seeds=$2 pattern=$3
    shift 3
    local compiler=("$CC" "${c_flags[@]}")
    [[ $source == *.c ]] || compiler=("$CXX" "${cxx_flags[@]}" -std=c++17)
    "${compiler[@]}" "${includes[@]}" -c "$source" -o "$scratch/$name.o"
    "$CXX" "${cxx_flags[@]}" "$scratch/$name.o" "$@" "${libraries[@]}" "${engine[@]}" -o "$OUT/$name"
    rm -f "$OUT/${name}_seed_corpus.zip"
    (cd "$seeds" && zip -qrD "$OUT/${name}_seed_corpus.zip" . -i "$pattern")
}

for source in val.c dis.c opt.cpp; do
    build "$source" "$SPVHOUND_PREFIX/lib/spvhound/seeds/spirv" '*.spv' "${mutator[@]}"
done
build as.c "$here/../corpus/seeds/spirv" '*.spvasm'
