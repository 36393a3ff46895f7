#include "harness/targets/opt/suppressions.h"

#include "base/text.h"
#include "harness/targets/shared/suppressions.h"
#include "oracles/message.h"
#include "spirv/layout.h"
#include "spirv/operands.h"
#include "spirv/types.h"

// Fewer copies than this take the optimizer well under a second.
enum { MANY_COPIES = 1000 };

static bool is_exhausted_in(const Outcome *outcome, const char *pass) {
    for (size_t i = 0; verdict_is_exhaustion(outcome->verdict) && i < outcome->frame_count; i++)
        if (outcome->frames[i].function && strstr(outcome->frames[i].function, pass))
            return true;
    return false;
}

static bool is_large_constant(const Module *module, Id id) {
    uint64_t value;
    return constant_integer(module, id, &value) && value >= MANY_COPIES;
}

// A loop's variable starts in an OpPhi or an OpStore, and ends at a comparison.
static bool may_set_trip_count(const Instruction *instruction) {
    const GrammarEntry *info = instruction_info(instruction);
    return instruction->opcode == SpvOpPhi || instruction->opcode == SpvOpStore ||
           (info && text_equal(info->family, "Relational_and_Logical"));
}

static bool is_long_loop_unrolled(const Observation *observation, const Fault *fault) {
    (void)fault;
    if (!observation->module || !is_exhausted_in(observation->tool, "LoopUnroller"))
        return false;
    FOR_EACH_INSTRUCTION (each, observation->module)
        FOR_EACH_USE (use, observation->module, each)
            if (may_set_trip_count(each) &&
                is_large_constant(observation->module, each->operands[use.index]))
                return true;
    return false;
}

static const Suppression LONG_LOOP_UNROLLED = {
    .name = "long-loop-unrolled",
    .target = "opt",
    .reason = "The module asks for a loop to be unrolled, and the work grows with its trip count.",
    .covers = is_long_loop_unrolled,
};

static bool is_large_array_split(const Observation *observation, const Fault *fault) {
    (void)fault;
    if (!observation->module || !is_exhausted_in(observation->tool, "ScalarReplacement"))
        return false;
    FOR_EACH_INSTRUCTION (each, observation->module)
        if (each->opcode == SpvOpTypeArray &&
            is_large_constant(observation->module, instruction_operand(each, 2)))
            return true;
    return false;
}

static const Suppression LARGE_ARRAY_SPLIT = {
    .name = "large-array-split",
    .target = "opt",
    .reason = "The pass was asked for one variable for each element of a large array.",
    .covers = is_large_array_split,
};

static bool is_amd_replacement_too_new(const Observation *observation, const Fault *fault) {
    const Module *module = observation->module;
    return text_equal(fault->culprit, "--amd-ext-to-khr") &&
           text_starts_with(fault->complaint->message, "Invalid SPIR-V binary version 1.3 ") &&
           (module_has_extension(module, "SPV_AMD_shader_ballot") ||
            module_has_extension(module, "SPV_AMD_gcn_shader") ||
            module_has_extension(module, "SPV_AMD_shader_trinary_minmax"));
}

static const Suppression AMD_REPLACEMENT_TOO_NEW = {
    .name = "amd-replacement-too-new",
    .target = "opt",
    .reason = "The pass raises the module to SPIR-V 1.3 on purpose, which the environment lacks.",
    .covers = is_amd_replacement_too_new,
};

static void freeze_default_values(Module *module) {
    FOR_EACH_INSTRUCTION (each, module) {
        if (each->opcode == SpvOpSpecConstant)
            each->opcode = SpvOpConstant;
        else if (each->opcode == SpvOpSpecConstantTrue)
            each->opcode = SpvOpConstantTrue;
        else if (each->opcode == SpvOpSpecConstantFalse)
            each->opcode = SpvOpConstantFalse;
        else if (each->opcode == SpvOpDecorate &&
                 instruction_operand(each, 1) == SpvDecorationSpecId)
            module_remove(module, each);
    }
}

static bool is_invalid_at_default_values(const Observation *observation, const Fault *fault) {
    if (!text_equal(fault->culprit, "--freeze-spec-const"))
        return false;
    Module module = {0};
    Buffer frozen = {0};
    module_parse(&module, observation->input);
    freeze_default_values(&module);
    module_write(&module, &frozen);
    const Outcome *check = observation_validate(observation, buffer_bytes(&frozen),
                                                observation->environment, observation->input_flags);
    buffer_free(&frozen);
    module_free(&module);
    char of_input[MESSAGE_LINE_SIZE], of_output[MESSAGE_LINE_SIZE];
    return outcome_is(check, VERDICT_REJECTED) &&
           text_equal(message_gist(check->message, of_input),
                      message_gist(fault->complaint->message, of_output));
}

static const Suppression INVALID_AT_DEFAULT_VALUES = {
    .name = "invalid-at-default-values",
    .target = "opt",
    .reason = "The input itself is invalid once its specialization constants have their default "
              "values.",
    .covers = is_invalid_at_default_values,
};

static bool is_global_aggregate(const Module *module, Id id) {
    const Instruction *variable = module_definition(module, id);
    Id type = type_pointee(module, instruction_type(variable));
    return instruction_is(variable, SpvOpVariable) &&
           instruction_operand(variable, 2) != SpvStorageClassFunction &&
           (id_is(module, type, SpvOpTypeArray) || id_is(module, type, SpvOpTypeStruct));
}

// The pass rewrites these uses of a variable whatever follows them.
static bool is_replaceable_use(const Module *module, const Instruction *use) {
    uint64_t index;
    if (use->opcode == SpvOpAccessChain || use->opcode == SpvOpInBoundsAccessChain)
        return constant_integer(module, instruction_operand(use, 3), &index);
    return use->opcode == SpvOpEntryPoint || use->opcode == SpvOpName ||
           use->opcode == SpvOpDecorate;
}

static bool is_descriptor_not_replaceable(const Observation *observation, const Fault *fault) {
    if (!fault_is(fault, KIND_REFUSES_VALID) ||
        !text_starts_with(fault->complaint->message, "Variable cannot be replaced: invalid "))
        return false;
    const Module *module = observation->module;
    FOR_EACH_INSTRUCTION (each, module)
        FOR_EACH_USE (use, module, each)
            if (is_global_aggregate(module, each->operands[use.index]) &&
                !is_replaceable_use(module, each))
                return true;
    return false;
}

static const Suppression DESCRIPTOR_NOT_REPLACEABLE = {
    .name = "descriptor-not-replaceable",
    .target = "opt",
    .reason = "The pass says \"invalid\" of a use of a descriptor that it cannot rewrite, such as "
              "an index that is no constant.",
    .covers = is_descriptor_not_replaceable,
};

static bool is_misplaced_in_group(const Observation *observation, const Fault *fault) {
    return text_equal(fault->culprit, "--flatten-decorations") &&
           strstr(fault->complaint->message, " decoration on target <id> ") &&
           module_find(observation->module, SpvOpGroupDecorate);
}

static const Suppression MISPLACED_IN_GROUP = {
    .name = "misplaced-in-group",
    .target = "opt",
    .reason = "A group had put a decoration on the wrong kind of target, which the validator sees "
              "only once it is flattened.",
    .covers = is_misplaced_in_group,
};

const Suppression *const OPT_SUPPRESSIONS[] = {
    &NEWER_THAN_GRAMMAR,      &LONG_LOOP_UNROLLED,        &LARGE_ARRAY_SPLIT,
    &AMD_REPLACEMENT_TOO_NEW, &INVALID_AT_DEFAULT_VALUES, &DESCRIPTOR_NOT_REPLACEABLE,
    &MISPLACED_IN_GROUP,      &ASSERTION_DECLARES_GAP,    NULL,
};
