#include "base/text.h"
#include "harness/targets/shared/mlir_causes.h"
#include "harness/targets/shared/module_doubts.h"
#include "harness/targets/shared/suppressions.h"
#include "spirv/operands.h"
#include "spirv/types.h"

static bool verifier_says(const Observation *observation, const Fault *fault, const char *words) {
    return fault->complaint == observation->tool &&
           observation->tool->verdict == VERDICT_BAD_OUTPUT &&
           strstr(observation->tool->message, words);
}

static bool is_unhandled_bitcast(const Observation *observation, const Fault *fault) {
    return verifier_says(observation, fault, "unhandled bit cast conversion from ");
}

static const Suppression UNHANDLED_BITCAST = {
    .name = "unhandled-bitcast",
    .target = "spirv-to-mlir",
    .reason = "MLIR says that it has no bitcast between a pointer and a number.",
    .covers = is_unhandled_bitcast,
};

// MLIR merges types that SPIR-V keeps apart, so its complaint alone does not prove this.
static bool is_bitcast_to_same_type(const Observation *observation, const Fault *fault) {
    const Module *module = observation->module;
    if (!verifier_says(observation, fault, "result type must be different from operand type"))
        return false;
    FOR_EACH_INSTRUCTION (each, module)
        if (each->opcode == SpvOpBitcast &&
            instruction_type(each) == value_type(module, instruction_operand(each, 2)))
            return true;
    return false;
}

static const Suppression BITCAST_TO_SAME_TYPE = {
    .name = "bitcast-to-same-type",
    .target = "spirv-to-mlir",
    .reason = "SPIR-V forbids a bitcast to the operand's own type, which the validator lets pass.",
    .covers = is_bitcast_to_same_type,
};

static bool is_bad_group_operand(const Observation *observation, const Fault *fault) {
    return verifier_says(observation, fault, "execution scope must be 'Workgroup' or 'Subgroup'") ||
           verifier_says(observation, fault, "cluster size operand must be a power of two");
}

static const Suppression BAD_GROUP_OPERAND = {
    .name = "bad-group-operand",
    .target = "spirv-to-mlir",
    .reason = "A group instruction has a scope or a cluster size that SPIR-V gives no meaning, and "
              "that the validator lets pass.",
    .covers = is_bad_group_operand,
};

static bool has_needless_format(const Module *module, const Instruction *instruction) {
    Id vector = value_type(module, instruction_operand(instruction, 2));
    FOR_EACH_OPERAND (operand, module, instruction)
        if (text_equal(grammar_kinds[operand.kind].name, "PackedVectorFormat"))
            return id_is(module, vector, SpvOpTypeVector);
    return false;
}

static bool has_flags_for_integers(const Module *module, const Instruction *instruction) {
    enum { FLAGS = 5 };
    if (instruction->opcode != grammar_opcode_value("OpCooperativeMatrixMulAddKHR"))
        return false;
    Id component = instruction_operand(module_definition(module, instruction_type(instruction)), 1);
    return instruction_operand(instruction, FLAGS) && id_is(module, component, SpvOpTypeFloat);
}

static bool is_meaningless_operand(const Observation *observation, const Fault *fault) {
    bool blames_format = verifier_says(observation, fault, "invalid format attribute for vector");
    if (!blames_format && !verifier_says(observation, fault, "Matrix Operands require all"))
        return false;
    FOR_EACH_INSTRUCTION (each, observation->module)
        if ((blames_format ? has_needless_format : has_flags_for_integers)(observation->module,
                                                                           each))
            return true;
    return false;
}

static const Suppression MEANINGLESS_OPERAND = {
    .name = "meaningless-operand",
    .target = "spirv-to-mlir",
    .reason = "An instruction has an optional operand that means nothing for its types, and that "
              "the validator lets pass.",
    .covers = is_meaningless_operand,
};

// Its demands on signedness go beyond the extensions', and so are its own fault.
static bool is_mistyped_intel_instruction(const Observation *observation, const Fault *fault) {
    const char *message = observation->tool->message;
    return verifier_says(observation, fault, " must be ") &&
           text_starts_with(message, "'spirv.INTEL.") &&
           (!mlir_complaint_shows_signedness(message) || strstr(message, " must be Float"));
}

static const Suppression MISTYPED_INTEL_INSTRUCTION = {
    .name = "mistyped-intel-instruction",
    .target = "spirv-to-mlir",
    .reason = "MLIR enforces a typing rule of one of Intel's extensions, which the validator does "
              "not have.",
    .covers = is_mistyped_intel_instruction,
};

// The validator takes any float encoding for a float. In the spirv dialect each operation lists
// the types that it has.
static bool is_encoded_float_operand(const Observation *observation, const Fault *fault) {
    const char *found = strstr(observation->tool->message, ", but got ");
    return verifier_says(observation, fault, " must be ") && found &&
           text_starts_with(observation->tool->message, "'spirv.") &&
           TEXT_CONTAINS_ANY(found, "'bf16'", "xbf16>'", "'f8E", "xf8E");
}

static const Suppression ENCODED_FLOAT_OPERAND = {
    .name = "encoded-float-operand",
    .target = "spirv-to-mlir",
    .reason = "MLIR says that an operation does not take bfloat16 or an 8-bit float.",
    .covers = is_encoded_float_operand,
};

static bool is_unknown_decoration(const Observation *observation, const Fault *fault) {
    return fault_is(fault, KIND_REFUSES_VALID) &&
           text_starts_with(observation->tool->message, "invalid Decoration code");
}

static const Suppression UNKNOWN_DECORATION = {
    .name = "unknown-decoration",
    .target = "spirv-to-mlir",
    .reason = "MLIR calls a decoration invalid when its own list lacks it.",
    .covers = is_unknown_decoration,
};

const Profile spirv_to_mlir_profile = {
    .writes_spirv = true,
    .suppressions =
        SUPPRESSIONS(&ASSERTION_DECLARES_GAP, &UNHANDLED_BITCAST, &BITCAST_TO_SAME_TYPE,
                     &BAD_GROUP_OPERAND, &MEANINGLESS_OPERAND, &MISTYPED_INTEL_INSTRUCTION,
                     &UNKNOWN_DECORATION, &ENCODED_FLOAT_OPERAND, &BREAKS_UNCHECKED_RULE),
    .doubt = doubt_about_module,
    .classify = classify_mlir_fault,
    .overlooks = {&PHI_OF_CONSTANT_OPERATION,  // it goes after the block's terminator
                  &REPEATED_NAME,              // both become one symbol
                  &COPY_WITH_MEMORY_OPERANDS}, // it takes a mask for a single value
};
