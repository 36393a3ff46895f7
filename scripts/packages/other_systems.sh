# The part of scripts/setup for systems other than Debian 12: it finds out what the system lacks,
# and puts that into one conda-forge environment.
# shellcheck shell=bash disable=SC2154 # scripts/setup sets the variables

# The shims meet each tool's own libstdc++, so they are compiled with the headers of an old one.
conda_compiler=(clang=19 clangxx=19 compiler-rt=19 binutils
    libgcc-devel_linux-64=12 libstdcxx-devel_linux-64=12)

prefixes=() from_conda=() missing=() left_out=()

# Where headers and libraries may be: CMAKE_PREFIX_PATH, and beside each bin/ of PATH.
find_prefixes() {
    local folders folder
    IFS=: read -ra prefixes <<<"${CMAKE_PREFIX_PATH-}"
    IFS=: read -ra folders <<<"$PATH"
    for folder in "${folders[@]}"; do
        [[ $folder != /*/bin ]] || prefixes+=("${folder%/bin}")
    done
}

# Whether one of these is in a prefix.
has_file() {
    local prefix file
    for prefix in "${prefixes[@]}"; do
        for file; do [[ ! -e $prefix/$file ]] || return 0; done
    done
    return 1
}

has_program() { command -v "$1" >/dev/null; }

has_compiler() {
    has_program clang && clang++ -fsanitize=fuzzer -x c++ -o /dev/null - 2>/dev/null <<'END'
#include <string>
extern "C" int LLVMFuzzerTestOneInput(const char *, size_t) { return 0; }
END
}

has_cmake() {
    has_program cmake && [[ $(cmake --version) =~ ([0-9]+)\.([0-9]+) ]] &&
        ((BASH_REMATCH[1] * 100 + BASH_REMATCH[2] >= 325))
}

# cmake/parts/seeds.cmake looks for the same pairs.
has_kernel_compiler() {
    local suffix
    for suffix in -14 -19 ''; do
        has_program "clang$suffix" && PATH=$PATH:$tools_dir/llvm-spirv-19/bin \
            has_program "llvm-spirv$suffix" && return
    done
}

takes() { [[ " ${from_conda[*]} " == *" $1 "* ]]; }
takes_conda_compiler() { takes "${conda_compiler[0]}"; }

# usage: lacks LIST DESCRIPTION [CONDA_PACKAGE...]   LIST is where it goes if conda cannot help.
lacks() {
    local -n list=$1
    local package
    if [[ -z $conda || $# -eq 2 ]]; then
        list+=("$2")
        return
    fi
    for package in "${@:3}"; do takes "$package" || from_conda+=("$package"); done
}

# usage: need_library LIST DESCRIPTION HEADER CONDA_PACKAGE...
# conda-forge's compiler has a C library of its own, and goes with conda-forge's libraries.
need_library() {
    if takes_conda_compiler || ! has_file "include/$3"; then lacks "$1" "$2 ($3)" "${@:4}"; fi
}

find_what_lacks() {
    has_compiler || lacks missing "clang and clang++, with libFuzzer (compiler-rt)" "${conda_compiler[@]}"
    has_cmake || lacks missing "CMake 3.25 or later" 'cmake>=3.25'
    has_program ninja || lacks missing "Ninja" ninja
    has_program pkg-config || lacks missing "pkg-config" pkg-config
    has_program gzip || lacks missing "gzip" gzip
    has_program spirv-as || lacks missing "SPIRV-Tools' programs (spirv-as)" spirv-tools=2026.4
    has_program glslangValidator || lacks missing "glslangValidator" glslang=16.6.0
    has_kernel_compiler ||
        lacks left_out "the seeds in OpenCL C: clang and llvm-spirv of one release" clang-19
    need_library missing Jansson jansson.h jansson
    need_library missing "elfutils' libdw and libelf" elfutils/libdw.h elfutils xz zlib
    need_library missing xxHash xxhash.h xxhash
    need_library missing SPIRV-Tools spirv-tools/linker.hpp spirv-tools=2026.4
    need_library missing "glslang 12 or later" glslang/Public/resource_limits_c.h glslang=16.6.0
    need_library left_out "the target mesa: Vulkan's headers" vulkan/vulkan_core.h libvulkan-headers
    conda_has spirv-headers-1.4.350.0 || has_file include/spirv/unified1/spirv.h ||
        lacks missing "SPIRV-Headers (spirv/unified1/spirv.h)"

    has_file include/Zydis/Disassembler.h ||
        lacks missing "Zydis 4 (Zydis/Disassembler.h), which conda-forge does not have"
    has_file include/libiberty/demangle.h include/demangle.h ||
        lacks missing "binutils' libiberty (demangle.h), which conda-forge does not have"
    has_file include/spirv_cross/spirv_cross_c.h ||
        lacks left_out "the target cross: SPIRV-Cross (spirv_cross/spirv_cross_c.h)"
}

# The system's LLVM and MLIR 22 serve if they are where Debian's and Ubuntu's packages put them.
choose_llvm() {
    has_file lib/llvm-22/include/mlir-c/IR.h ||
        lacks left_out "the MLIR targets: MLIR 22 in /usr/lib/llvm-22"
    ! has_file lib/llvm-22/include/llvm-c/Core.h || return 0
    [[ -z $conda ]] || install_conda llvm-22 llvmdev=22 llvm-tools=22
    cmake_options+=("-DIR_PREFIX=$tools_dir/llvm-22")
    conda_has llvm-22 || lacks left_out "the targets llc and llvm-to-spirv: LLVM 22"
}

install_build_environment() {
    local folder=$tools_dir/build
    # What the system lacks may have changed.
    conda_has build && [[ $(<"$folder/.installed") != "$(printf '%s\n' "${from_conda[@]}")" ]] &&
        rm "$folder/.installed"
    install_conda build "${from_conda[@]}"
    conda_has build || die "without these, spvhound cannot be built"
    PATH=$folder/bin:$PATH
    prefixes=("$folder" "${prefixes[@]}")
    takes_conda_compiler || return 0
    # Left to itself, this clang finds only the static libstdc++, and a shim must share the tool's.
    cmake_options+=("-DCMAKE_MODULE_LINKER_FLAGS=-L$folder/x86_64-conda-linux-gnu/lib")
}

complete_other_system() {
    local item
    [[ -z $for_ci ]] || say "the tests need Debian 12's builds of the tools, and its test packages"
    find_prefixes
    find_what_lacks
    if ((${#missing[@]})); then
        for item in "${missing[@]}"; do say "missing: $item"; done
        die "install these, with their headers; CMAKE_PREFIX_PATH can say where they are"
    fi
    [[ -z $with_llvm ]] || choose_llvm
    for item in "${left_out[@]}"; do say "left out, for lack of what it needs: $item"; done
    ((${#from_conda[@]} == 0)) || install_build_environment
    cmake_options+=("-DCMAKE_PREFIX_PATH=$(IFS=';' && echo "${prefixes[*]}")")
}
