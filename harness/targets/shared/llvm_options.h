// What the option tables of LLVM's programs share.
#pragma once

#include "harness/options/flags.h"

// The rest of a row for a boolean: "--flag", "--flag=true" or "--flag=false".
#define LLVM_BOOLEAN                                                                               \
    .kind = VALUE_CHOICE, .choices = "true|True|TRUE|1|false|False|FALSE|0",                       \
    .value_is_optional = true
// Likewise for the prefixes of the intrinsics that become external calls. None means all.
#define LLVM_INTRINSIC_PREFIXES                                                                    \
    .kind = VALUE_LIST, .pattern = "[A-Za-z0-9_.]*", .value_is_optional = true

#define LLVM_INFORMATION_OPTIONS "-h|--help*|--version"
// Each program inherits the hundreds of options that LLVM's libraries define.
#define NOT_ABOUT_SPIRV "of the options that all of LLVM shares, only those about SPIR-V are taken"

// clang-format off
#define MLIR_OMITTED_OPTIONS                                                                       \
    {LLVM_INFORMATION_OPTIONS "|--list-passes|--show-dialects", RUNS_NOTHING},                     \
    {"--mlir-print-*|--mlir-elide-*|--mlir-timing*|--debug|--debug-only", ONLY_PRINTS},            \
    {"--split-input-file", "an input is one module: give one part of the file"},                   \
    {"--verify-diagnostics", "it only compares the messages with the file's comments"},            \
    {"--load-*|--*-file|--*-reproducer|--spirv-save-validation-files-with-prefix", NAMES_A_FILE},  \
    {"--spirv-ext|--spirv-emit-op-names|--spv-*", "it is an option of the target llc"}
// clang-format on

// Whether a boolean is given, and not as false. `flag` may be NULL.
bool llvm_flag_is_on(const Flag *flag);
