#include "base/text.h"
#include "harness/targets/mlir_to_llvm/mlir_to_llvm.h"
#include "harness/targets/shared/mlir_causes.h"
#include "harness/targets/shared/suppressions.h"

#include <fnmatch.h>
#include <string.h>

static bool names_intrinsic(const Observation *observation) {
    return bytes_hold(observation->input, "@llvm.");
}

static bool is_intrinsic_name_misused(const Observation *observation, const Fault *fault) {
    Bytes sentence = llvm_first_complaint(fault->complaint->message);
    return fault_is(fault, KIND_INVALID_OUTPUT) && names_intrinsic(observation) &&
           (bytes_hold(sentence, "intrinsic") || bytes_hold(sentence, "Intrinsic"));
}

static const Suppression INTRINSIC_NAME_MISUSED = {
    .name = "intrinsic-name-misused",
    .target = "mlir-to-llvm",
    .reason = "The input gives a symbol of its own a name that LLVM reserves for an intrinsic.",
    .covers = is_intrinsic_name_misused,
};

// The lowering calls a builtin by its mangled name, and declares it if the module has not.
static bool is_builtin_name_misused(const Observation *observation, const Fault *fault) {
    if (!fault_is(fault, KIND_INVALID_OUTPUT) || !text_equal(fault->culprit, MLIR_STAGE_CONVERT))
        return false;
    const char *message = fault->complaint->message;
    return bytes_hold(observation->input, "__spirv_") &&
           (text_starts_with(message, "'llvm.call' op incorrect number of operands") ||
            text_starts_with(message, "redefinition of symbol named '_Z"));
}

static const Suppression BUILTIN_NAME_MISUSED = {
    .name = "builtin-name-misused",
    .target = "mlir-to-llvm",
    .reason = "The input gives a symbol of its own the name of one of SPIR-V's builtins.",
    .covers = is_builtin_name_misused,
};

static bool has_line(Bytes input, const char *pattern) {
    Buffer text = {0};
    TextList lines = {0};
    buffer_assign(&text, input);
    text_list_split(&lines, buffer_text(&text), "\n");
    bool is_found = false;
    for (size_t i = 0; !is_found && i < lines.count; i++)
        is_found = fnmatch(pattern, lines.items[i], FNM_EXTMATCH) == 0;
    text_list_free(&lines);
    buffer_free(&text);
    return is_found;
}

// The verifier lets these pass, and the translation or each user of the value then crashes.
#define DOUBT_NUMBER_AS_POINTER "a pointer is given as a constant number"
#define DOUBT_ELEMENTS_AS_NUMBER "a global number is given as a list of elements"

static const char *doubt(const Observation *observation) {
    Bytes input = observation->input;
    if (bytes_hold(input, ") : !llvm.ptr") &&
        has_line(input, "*llvm.mlir.constant[(]*) : !llvm.ptr*"))
        return DOUBT_NUMBER_AS_POINTER;
    if (bytes_hold(input, "llvm.mlir.global") &&
        has_line(input, "*llvm.mlir.global*[(]dense<*>)* : @([if][0-9]|\\!llvm.ptr)*"))
        return DOUBT_ELEMENTS_AS_NUMBER;
    // Only the lowering of the spirv dialect declares SPIR-V's builtins.
    bool names_builtin =
        strstr(observation->flags, MLIR_CONVERT_FLAG) && bytes_hold(observation->input, "__spirv_");
    return names_intrinsic(observation) || names_builtin ? "a symbol has a reserved name" : NULL;
}

const Profile mlir_to_llvm_profile = {
    .suppressions = SUPPRESSIONS(&INTRINSIC_NAME_MISUSED, &BUILTIN_NAME_MISUSED, &BREAKS_LLVM_RULE,
                                 &ASSERTION_DECLARES_GAP),
    .doubt = doubt,
    .narrow_doubts = {DOUBT_NUMBER_AS_POINTER, DOUBT_ELEMENTS_AS_NUMBER},
    .classify = classify_mlir_fault,
    .passes_share_patterns = true,
    .overlooks = {&CONSTANT_OPERATION_TO_BLOCK},
    .overlooks_through = "spirv-to-mlir", // a round trip runs the deserializer
};
