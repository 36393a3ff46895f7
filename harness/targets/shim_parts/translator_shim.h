// Between the translator's adapters and their shims.
#pragma once

#include "harness/exec/tool.h"

// What a flag sets in the translator's TranslatorOpts.
typedef enum {
    TRANSLATOR_NOTHING,
    TRANSLATOR_MAX_VERSION,
    TRANSLATOR_EXTENSIONS,
    TRANSLATOR_NO_EXTENSIONS,
    TRANSLATOR_MEM2REG,
    TRANSLATOR_ARGUMENT_NAMES,
    TRANSLATOR_SPEC_CONSTANTS,
    TRANSLATOR_TARGET_ENVIRONMENT,
    TRANSLATOR_FP_CONTRACT,
    TRANSLATOR_UNKNOWN_INTRINSICS,
    TRANSLATOR_EXTRA_EXPRESSIONS,
    TRANSLATOR_DEBUG_INFO,
    TRANSLATOR_FMULADD_AS_MAD,
    TRANSLATOR_ARGUMENT_TYPE_STRINGS,
    // Releases 14 and 15 lack the rest.
    TRANSLATOR_INSTRUCTION_SET,
    TRANSLATOR_CODE_SECTION,
    TRANSLATOR_ADDRESS_SPACE_MAP,
    TRANSLATOR_FUNCTION_ADDRESS_SPACE,
    TRANSLATOR_AUXILIARY_DATA,
    TRANSLATOR_BUILTIN_FORMAT,
    TRANSLATOR_SPECIALIZE_VARIANTS,
    TRANSLATOR_VARIANT_CATEGORY,
    TRANSLATOR_VARIANT_FAMILY,
    TRANSLATOR_VARIANT_ARCHITECTURE,
    TRANSLATOR_VARIANT_TARGET,
    TRANSLATOR_VARIANT_FEATURES,
    TRANSLATOR_VARIANT_CAPABILITIES,
} TranslatorField;

typedef struct {
    TranslatorField field;
    const char *name;
    const char *text; // "" if there is no value
    uint32_t number;  // a number, a boolean, or the position of a choice
} TranslatorFlag;

typedef struct {
    Bytes input;
    const TranslatorFlag *flags; // with none, the library uses its defaults and every extension
    size_t flag_count;
} TranslatorRequest;

// Learns how the library lays out its options. It runs once, before any request.
void translator_options_inspect(void);
