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
    if (text_starts_with(message, "Unknown NonSemantic.ClspvReflection import version"))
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

// Whether `newer` gives this verdict once it knows no more of the module's extensions than `older`.
static bool decides_without_extensions(ReferenceTool *newer, ReferenceTool *older,
                                       const Observation *observation, Bytes bytes,
                                       const char *flags, Verdict verdict) {
    Module module = {0};
    Buffer renamed = {0};
    module_parse(&module, bytes);
    bool decides = rename_unshared_extensions(newer, older, &module);
    if (decides) {
        module_write(&module, &renamed);
        decides = outcome_is(ask(newer, observation, buffer_bytes(&renamed), flags), verdict);
    }
    buffer_free(&renamed);
    module_free(&module);
    return decides;
}

static bool is_due_to_unknown_extension(const Observation *observation, const Fault *fault) {
    ReferenceTool *own = observation_reference(observation, ROLE_OWN_VALIDATOR);
    if (!own)
        return false;
    if (fault_is(fault, KIND_INVALID_OUTPUT))
        return decides_without_extensions(fault->reference, own, observation,
                                          observation->tool->output, observation->output_flags,
                                          VERDICT_ACCEPTED);
    if (!fault_is(fault, KIND_VERSIONS_DISAGREE) || is_beyond_grammar(fault->complaint->message))
        return false;
    if (is_rejection_by_older(fault))
        return decides_without_extensions(own, fault->reference, observation, observation->input,
                                          observation->flags, VERDICT_REJECTED);
    return decides_without_extensions(fault->reference, own, observation, observation->input,
                                      observation->flags, VERDICT_ACCEPTED);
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
