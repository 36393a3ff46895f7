#include "oracles/profile.h"
#include "base/text.h"
#include "harness/targets/cross/glsl_request.h"
#include "harness/targets/cross/glsl_suppressions.h"
#include "harness/targets/cross/known_opcodes.h"
#include "harness/targets/cross/known_stages.h"
#include "harness/targets/cross/refusals.h"
#include "harness/targets/shared/module_doubts.h"
#include "harness/targets/shared/suppressions.h"
#include "spirv/types.h"

// The exception's text, or "" if the run ended in another way.
static const char *refusal(const Observation *observation) {
    return observation->tool->verdict == VERDICT_REJECTED ? observation->tool->message : "";
}

static bool needs_version_or_option(const Observation *observation, const Fault *fault) {
    (void)fault;
    return refusal_asks_for_option(refusal(observation));
}

static const Suppression NEEDS_VERSION_OR_OPTION = {
    .name = "needs-version-or-option",
    .target = "cross",
    .reason = "SPIRV-Cross says which version of the language, or which option, the module needs.",
    .covers = needs_version_or_option,
};

static bool is_missing_feature(const Observation *observation, const Fault *fault) {
    (void)fault;
    return refusal_names_missing_feature(refusal(observation));
}

static const Suppression MISSING_FEATURE = {
    .name = "missing-feature",
    .target = "cross",
    .reason = "SPIRV-Cross says that it does not support a feature in this language.",
    .covers = is_missing_feature,
};

static bool is_limit_of_language(const Observation *observation, const Fault *fault) {
    (void)fault;
    return refusal_names_limit_of_language(refusal(observation));
}

static const Suppression LIMIT_OF_LANGUAGE = {
    .name = "limit-of-language",
    .target = "cross",
    .reason = "SPIRV-Cross says that GLSL, HLSL or MSL cannot express what the module does.",
    .covers = is_limit_of_language,
};

static bool is_undefined_operand(const Observation *observation, const Fault *fault) {
    (void)fault;
    return refusal_names_undefined_operand(refusal(observation));
}

static const Suppression UNDEFINED_OPERAND = {
    .name = "undefined-operand",
    .target = "cross",
    .reason = "SPIRV-Cross names a constant operand for which SPIR-V defines no behaviour.",
    .covers = is_undefined_operand,
};

// The parser takes every opcode that it does not know for part of a block.
static bool is_unknown_declaration(const Observation *observation, const Fault *fault) {
    (void)fault;
    return text_equal(refusal(observation), "Currently no block to insert opcode.") &&
           module_has_extension_outside_functions(observation->module);
}

static const Suppression UNKNOWN_DECLARATION = {
    .name = "unknown-declaration",
    .target = "cross",
    .reason = "The module declares a type or a constant of an extension that this build of "
              "SPIRV-Cross does not know.",
    .covers = is_unknown_declaration,
};

// The back ends skip an opcode that they do not know, and fail where its result is used.
static bool is_unknown_instruction(const Observation *observation, const Fault *fault) {
    return (fault_is(fault, KIND_UNCOMPILABLE_OUTPUT) ||
            TEXT_CONTAINS_ANY(refusal(observation), "Cannot resolve expression type.",
                              "before ending the current block.", "Invalid bit width.",
                              "Unrecognized bit-width of floating point type.")) &&
           cross_build_lacks_instruction(observation->build, observation->module);
}

static const Suppression UNKNOWN_INSTRUCTION = {
    .name = "unknown-instruction",
    .target = "cross",
    .reason = "The module has an instruction that this build of SPIRV-Cross does not implement.",
    .covers = is_unknown_instruction,
};

static bool is_opaque_type_in_block(const Observation *observation, const Fault *fault) {
    (void)fault;
    return TEXT_CONTAINS_ANY(refusal(observation), "Unrecognized type in type_to_packed_base_size.",
                             " of opaque object.", "object with opaque size.") &&
           module_has_opaque_block_member(observation->module);
}

static const Suppression OPAQUE_TYPE_IN_BLOCK = {
    .name = "opaque-type-in-block",
    .target = "cross",
    .reason = "A buffer has a member of an opaque type, to which SPIR-V gives no layout.",
    .covers = is_opaque_type_in_block,
};

// On a module that Vulkan allows, the same words are a fault.
static bool breaks_rule_of_vulkan(const Observation *observation, const Fault *fault) {
    (void)fault;
    return refusal_names_rule_of_vulkan(refusal(observation)) && !input_suits_consumer(observation);
}

static const Suppression RULE_OF_VULKAN = {
    .name = "rule-of-vulkan",
    .target = "cross",
    .reason = "SPIRV-Cross names a decoration or a type that Vulkan demands, and Vulkan does not "
              "allow the module.",
    .covers = breaks_rule_of_vulkan,
};

// MSL never says so: it goes on until something else fails.
static bool is_missing_stage(const Observation *observation, const Fault *fault) {
    (void)fault;
    return refusal_may_concern_stage(refusal(observation)) &&
           cross_build_lacks_stage(observation->build, observation->flags, observation->module);
}

static const Suppression MISSING_STAGE = {
    .name = "missing-stage",
    .target = "cross",
    .reason = "This build of SPIRV-Cross does not have the shader's stage in this language.",
    .covers = is_missing_stage,
};

static bool is_library(const Observation *observation, const Fault *fault) {
    (void)fault;
    return *refusal(observation) && !module_find(observation->module, SpvOpEntryPoint);
}

static const Suppression LIBRARY_MODULE = {
    .name = "library-module",
    .target = "cross",
    .reason = "SPIRV-Cross compiles an entry point, and the module has none.",
    .covers = is_library,
};

static bool is_recursive_shader(const Observation *observation, const Fault *fault) {
    (void)fault;
    if (observation->tool->verdict != VERDICT_STACK_OVERFLOW)
        return false;
    const Outcome *check = observation_validate(observation, observation->input,
                                                observation->profile->consumer_environment, "");
    return check && strstr(check->message, "call graph with cycles");
}

static const Suppression RECURSIVE_SHADER = {
    .name = "recursive-shader",
    .target = "cross",
    .reason = "The stack overflows on a function that calls itself, which no shader may have.",
    .covers = is_recursive_shader,
};

// It spells out the value of an array, an element at a time.
static bool is_slow_on_long_array(const Observation *observation) {
    enum { LONG_ARRAY = 1 << 16 };
    Verdict verdict = observation->tool->verdict;
    if (verdict != VERDICT_TIMEOUT && verdict != VERDICT_OUT_OF_MEMORY)
        return false;
    FOR_EACH_INSTRUCTION (each, observation->module)
        if (each->opcode == SpvOpTypeArray &&
            type_member_count(observation->module, instruction_result(each)) >= LONG_ARRAY)
            return true;
    return false;
}

// Many inputs have just been validated for a version of Vulkan, and need no second run.
static const char *doubt(const Observation *observation) {
    if (cross_build_lacks_stage(observation->build, observation->flags, observation->module))
        return "this build of SPIRV-Cross lacks its stage in the chosen language";
    if (is_slow_on_long_array(observation))
        return "it has an array of 65,536 elements or more, and the work grows with its length";
    const char *general = doubt_about_module(observation);
    if (general || text_starts_with(observation->environment, "vulkan"))
        return general;
    return input_suits_consumer(observation) ? NULL : "Vulkan does not allow it";
}

const Profile cross_profile = {
    .refuses_by_exception = true,
    .consumer_environment = "vulkan1.3",
    .glsl_request = cross_glsl_request,
    .suppressions = SUPPRESSIONS(
        &NEEDS_VERSION_OR_OPTION, &MISSING_FEATURE, &LIMIT_OF_LANGUAGE, &UNDEFINED_OPERAND,
        &UNKNOWN_DECLARATION, &UNKNOWN_INSTRUCTION, &OPAQUE_TYPE_IN_BLOCK, &LIBRARY_MODULE,
        &RECURSIVE_SHADER, &RULE_OF_VULKAN, &MISSING_STAGE, &NO_SUCH_GLSL, &OUTPUT_DECLARES_GAP,
        &OPENGL_FLAG_FOR_VULKAN, &OVER_RESOURCE_LIMIT, &CONSTANT_INDEX_OUT_OF_RANGE, &PAST_GLSL,
        &BREAKS_UNCHECKED_RULE, &PAST_CHOSEN_GLSL, &UNUSED_DISTANCE),
    .doubt = doubt,
    // What it writes wrongly for these draws another complaint in each place where it is used.
    .overlooks = {&DEBUG_NAME, &BITCAST_ACROSS_LANES, &WHOLE_BUILTIN_BLOCK, &BLOCK_AS_VALUE,
                  &INITIALIZED_OUTPUT, &PADDED_MATRIX},
};
