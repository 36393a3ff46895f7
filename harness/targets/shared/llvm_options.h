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

// Whether a boolean is given, and not as false. `flag` may be NULL.
bool llvm_flag_is_on(const Flag *flag);
