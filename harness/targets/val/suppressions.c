// Most of these ask a validator again, without what is thought to be the cause.
#include "harness/targets/val/suppressions.h"

#include "base/text.h"
#include "harness/targets/shared/suppressions.h"
#include "harness/targets/val/build_knowledge.h"
#include "oracles/checker/checker.h"
#include "spirv/bundle.h"

static const Outcome *ask(ReferenceTool *validator, const Observation *observation, Bytes module,
                          const char *flags) {
    return validator->run(validator, &(ReferenceRequest){.input = module,
                                                         .environment = observation->environment,
                                                         .flags = flags});
}

bool is_rejection_by_older(const Fault *fault) {
    return fault_is(fault, KIND_VERSIONS_DISAGREE) && !fault->reference->is_newer;
}

// The sentences for a number or a name that the build's tables lack.
static bool is_unknown_word(const char *message) {
    if (text_starts_with(message, "Unknown NonSemantic.ClspvReflection import version") ||
        text_starts_with(message, "Internal error: Unhandled operand type: "))
        return true;
    return text_starts_with(message, "Invalid ") &&
           TEXT_CONTAINS_ANY(message,
                             "Invalid opcode: ", " operand: ", "Invalid extended instruction ",
                             "Invalid OpSpecConstantOp opcode: ");
}

// The operands of an instruction can change too, as when OpTypeFloat gained an encoding.
static bool is_revised_instruction(const char *message) {
    return TEXT_CONTAINS_ANY(message, ": expected no more operands after ",
                             ": expected more operands after ");
}

static bool is_beyond_grammar(const char *message) {
    return is_unknown_word(message) || is_revised_instruction(message);
}

static bool is_newer_than_grammar(const Observation *observation, const Fault *fault) {
    const char *message = fault->complaint->message;
    if (is_rejection_by_older(fault))
        return is_beyond_grammar(message);
    // A tool that refuses what its own build's validator reads has the grammar.
    ReferenceTool *own = observation_reference(observation, ROLE_OWN_VALIDATOR);
    if (!own || !fault_is(fault, KIND_REFUSES_VALID) || !is_beyond_grammar(message))
        return false;
    Bundle bundle = bundle_split(observation->input);
    for (size_t i = 0; i < bundle.count; i++) {
        const Outcome *check = ask(own, observation, bundle.modules[i], "");
        // A build that lacks the environment is older than the module.
        if (outcome_is(check, VERDICT_UNSUPPORTED) ||
            (outcome_is(check, VERDICT_REJECTED) && is_beyond_grammar(check->message)))
            return true;
    }
    return false;
}

const Suppression NEWER_THAN_GRAMMAR = {
    .name = "newer-than-grammar",
    .target = "val",
    .reason = "The module has an opcode, an operand or an instruction set that came into the "
              "grammar after the build that refuses it.",
    .covers = is_newer_than_grammar,
};

// The newer build changes its verdict once it knows no more of the extensions than the older.
static bool is_due_to_unknown_extension(const Observation *observation, const Fault *fault) {
    ReferenceTool *own = observation_reference(observation, ROLE_OWN_VALIDATOR);
    if (!own || !fault_is(fault, KIND_VERSIONS_DISAGREE) ||
        is_beyond_grammar(fault->complaint->message))
        return false;
    ReferenceTool *other = fault->reference;
    Module module = {0};
    Buffer renamed = {0};
    const Outcome *outcome = NULL;
    module_parse(&module, observation->input);
    if (rename_unshared_extensions(own, other, &module)) {
        module_write(&module, &renamed);
        outcome = ask(other->is_newer ? other : own, observation, buffer_bytes(&renamed),
                      observation->flags);
    }
    buffer_free(&renamed);
    module_free(&module);
    return outcome_is(outcome, other->is_newer ? VERDICT_ACCEPTED : VERDICT_REJECTED);
}

const Suppression EXTENSION_UNKNOWN_TO_ONE_BUILD = {
    .name = "extension-unknown-to-one-build",
    .target = "val",
    .reason = "The newer validator's verdict turns on an extension that the older build does not "
              "know.",
    .covers = is_due_to_unknown_extension,
};

static bool is_allowed_by_option(const Observation *observation, const Fault *fault) {
    ReferenceTool *own = observation_reference(observation, ROLE_OWN_VALIDATOR);
    if (!own || !fault_is(fault, KIND_ACCEPTS_INVALID) || !*observation->flags)
        return false;
    const Outcome *strict = ask(own, observation, observation->input, "");
    return outcome_is(strict, VERDICT_REJECTED) &&
           strict->position == observation->breach->position;
}

const Suppression ALLOWED_BY_OPTION = {
    .name = "allowed-by-option",
    .target = "val",
    .reason = "The validator rejects that very instruction unless an option relaxes its rules.",
    .covers = is_allowed_by_option,
};
