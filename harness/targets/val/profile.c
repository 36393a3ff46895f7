#include "base/text.h"
#include "harness/targets/shared/module_doubts.h"
#include "harness/targets/shared/suppressions.h"
#include "harness/targets/val/build_knowledge.h"
#include "oracles/checker/checker.h"

static bool is_extension_unknown_to_one_build(const Observation *observation, const Fault *fault) {
    ReferenceTool *own = observation_reference(observation, ROLE_OWN_VALIDATOR);
    if (!own || fault_is(fault, KIND_ACCEPTS_INVALID) ||
        verdict_is_crash(observation->tool->verdict))
        return false;
    ReferenceTool *other = fault_is(fault, KIND_VERSIONS_DISAGREE)
                               ? fault->reference
                               : observation_reference(observation, ROLE_VALIDATOR);
    return builds_differ_in_features(own, other, observation->module);
}

const Suppression EXTENSION_UNKNOWN_TO_ONE_BUILD = {
    .name = "extension-unknown-to-one-build",
    .target = "val",
    .reason = "The module uses an extension that only one of the two builds of SPIRV-Tools knows.",
    .covers = is_extension_unknown_to_one_build,
};

static bool is_typing_relaxed(const Observation *observation, const Fault *fault) {
    return fault_is(fault, KIND_ACCEPTS_INVALID) && checker_is_relaxed_by(observation->flags);
}

static const Suppression TYPING_RELAXED = {
    .name = "typing-relaxed",
    .target = "val",
    .reason = "A flag tells the validator to accept mistyped pointers.",
    .covers = is_typing_relaxed,
};

static bool is_rejection_by_older(const Fault *fault) {
    return fault_is(fault, KIND_VERSIONS_DISAGREE) && !fault->reference->is_newer;
}

// A parser met an opcode, an enumerant or an instruction set that its grammar lacks.
static bool is_unknown_word(const char *message) {
    return text_starts_with(message, "Invalid ") &&
           TEXT_CONTAINS_ANY(message, "Invalid opcode",
                             " operand: ", "Invalid extended instruction",
                             "Invalid OpSpecConstantOp opcode", "Invalid instruction word count");
}

// Each was checked against the source of a validator that no longer enforces it.
static bool is_lifted_rule(const char *message, const char *environment) {
    if (!text_starts_with(environment, "vulkan") &&
        TEXT_CONTAINS_ANY(message, "must be explicitly laid out",
                          "Scope must be Subgroup or Device"))
        return true;
    return TEXT_CONTAINS_ANY(
        message,
        // Grammars, and the lists of what an environment allows, grow.
        "expected no more operands", "expected more operands", " is not allowed by ",
        "import version", "Operand 2 of MemoryModel requires",
        "Decorations that don't take ID parameters",
        // So do the rules' exceptions.
        "expected Aliased", "must be a result id of DebugTypeBasic",
        "Hit Object must be a memory object declaration", "Int64ImageEXT is required",
        "Derivative instructions require", "Invalid use of function result id",
        "expected Format data type", "The Result Type of OpArrayLength",
        "branches to the loop continue target", "Expected Coordinate to be int scalar or vector",
        "pointer or int or float vector or scalar type: Bitcast",
        "(OpDecorationGroup) is decorated with BuiltIn");
}

static bool is_outdated_rejection(const Observation *observation, const Fault *fault) {
    if (!is_rejection_by_older(fault))
        return false;
    const char *message = fault->complaint->message;
    if (is_unknown_word(message) || is_lifted_rule(message, observation->environment) ||
        module_has_unchecked_extension(observation->module))
        return true;
    return observation->is_release &&
           (module_find(observation->module, SpvOpExtension) || observation->flags[0] ||
            build_dropped_wording(observation_reference(observation, ROLE_OWN_VALIDATOR),
                                  fault->reference, message));
}

static const Suppression OUTDATED_REJECTION = {
    .name = "outdated-rejection",
    .target = "val",
    .reason =
        "The older validator lacks a feature of the module, or enforces a rule that was lifted.",
    .covers = is_outdated_rejection,
};

const Profile val_profile = {
    .is_validator = true,
    .suppressions =
        SUPPRESSIONS(&EXTENSION_UNKNOWN_TO_ONE_BUILD, &TYPING_RELAXED, &OUTDATED_REJECTION),
};
