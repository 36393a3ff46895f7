// The validator's options, some of which spirv-opt has too.
#pragma once

#include "harness/options/flags.h"
#include "harness/targets/shared/spirv_tools.h"

// A row's `data` names the function that sets it. A limit's `code` is its spv_validator_limit.
#define VALIDATOR_SETTER(name) .data = "spvValidatorOptionsSet" #name
#define VALIDATOR_LIMIT(limit)                                                                     \
    .kind = VALUE_NUMBER, .code = spv_validator_limit_##limit, VALIDATOR_SETTER(UniversalLimit)

#define BEFORE_HLSL_LEGALIZATION "--before-hlsl-legalization"
#define SKIP_BLOCK_LAYOUT "--skip-block-layout"

// The rows that both programs have, each with the given fields.
// clang-format off
#define SHARED_VALIDATOR_OPTIONS(...)                                                              \
    {"--relax-logical-pointer", VALIDATOR_SETTER(RelaxLogicalPointer), __VA_ARGS__},               \
    {"--relax-struct-store", VALIDATOR_SETTER(RelaxStoreStruct), __VA_ARGS__},                     \
    {"--relax-block-layout", VALIDATOR_SETTER(RelaxBlockLayout), __VA_ARGS__},                     \
    {"--scalar-block-layout", VALIDATOR_SETTER(ScalarBlockLayout), __VA_ARGS__},                   \
    {"--workgroup-scalar-block-layout", VALIDATOR_SETTER(WorkgroupScalarBlockLayout), __VA_ARGS__},\
    {SKIP_BLOCK_LAYOUT, VALIDATOR_SETTER(SkipBlockLayout), __VA_ARGS__},                           \
    {BEFORE_HLSL_LEGALIZATION, VALIDATOR_SETTER(BeforeHlslLegalization), __VA_ARGS__}
// clang-format on

// The rest runs in the worker.
bool validator_options_open(const ToolLibrary *library, Error *error);
// With those of `flags` that have a setter. NULL, with the run concluded as unsupported, if this
// build lacks one.
spv_validator_options validator_options_create(const FlagList *flags, ToolReply *reply);
void validator_options_destroy(spv_validator_options options);
