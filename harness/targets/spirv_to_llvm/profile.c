#include "base/text.h"
#include "harness/targets/shared/module_doubts.h"
#include "harness/targets/shared/suppressions.h"
#include "harness/targets/spirv_to_llvm/opencl.h"

static bool declares_gap(const char *message) {
    return TEXT_CONTAINS_ANY(message, "nsupported", "t supported", "not support", "t implemented",
                             "nimplemented", "yet supported", "yet implemented", "only supported");
}

static bool is_assertion_declares_gap(const Observation *observation, const Fault *fault) {
    (void)fault;
    Verdict verdict = observation->tool->verdict;
    return (verdict == VERDICT_ASSERTION || verdict == VERDICT_INTERNAL_ERROR) &&
           declares_gap(observation->tool->message);
}

const Suppression ASSERTION_DECLARES_GAP = {
    .name = "assertion-declares-gap",
    .target = "spirv-to-llvm",
    .reason = "The assertion or the fatal error says that the tool lacks a feature.",
    .covers = is_assertion_declares_gap,
};

static bool is_refusal_declares_gap(const Observation *observation, const Fault *fault) {
    (void)observation;
    return fault_is(fault, KIND_REFUSES_VALID) &&
           TEXT_CONTAINS_ANY(fault->complaint->message, "support", "implement", "unknown extension",
                             "InvalidBuiltinSetName", "Invalid group operation",
                             "cannot be replaced", "Invalid bit width", "InvalidBitWidth",
                             "Invalid component", "Invalid dimension", "Can't translate",
                             "Invalid opcode", " operand: ", "Invalid extended instruction",
                             "Invalid OpSpecConstantOp opcode", "Invalid instruction word count");
}

const Suppression REFUSAL_DECLARES_GAP = {
    .name = "refusal-declares-gap",
    .target = "spirv-to-llvm",
    .reason = "The tool says \"invalid\" of what it does not have.",
    .covers = is_refusal_declares_gap,
};

static bool is_not_for_opencl(const Observation *observation, const Fault *fault) {
    (void)fault;
    return !verdict_is_crash(observation->tool->verdict) && !input_suits_consumer(observation);
}

static const Suppression NOT_FOR_OPENCL = {
    .name = "not-for-opencl",
    .target = "spirv-to-llvm",
    .reason = "The translator is made for modules that OpenCL allows, and this is none.",
    .covers = is_not_for_opencl,
};

// The IR's verifier enforces a rule of SPIR-V that the validator does not.
static bool is_fault_of_module(const char *message) {
    return TEXT_CONTAINS_ANY(message, "applied to incompatible type", "does not allow sret",
                             "huge alignment", "only be used on alloca", "execution scope must be",
                             "localid is a vector", "must be a power of two",
                             "must be different from operand type", "cannot use 'none'",
                             "invalid format attribute", "only allowed in spirv.GlobalVariable",
                             "BallotBitCount' op operand");
}

static bool is_module_asks_for_it(const Observation *observation, const Fault *fault) {
    (void)observation;
    return fault->complaint->verdict == VERDICT_BAD_OUTPUT &&
           is_fault_of_module(fault->complaint->message);
}

const Suppression MODULE_ASKS_FOR_IT = {
    .name = "module-asks-for-it",
    .target = "spirv-to-llvm",
    .reason = "The verifier enforces a rule of SPIR-V that the validator does not.",
    .covers = is_module_asks_for_it,
};

const Profile spirv_to_llvm_profile = {
    .consumer_allows = opencl_allows,
    .suppressions = SUPPRESSIONS(&ASSERTION_DECLARES_GAP, &REFUSAL_DECLARES_GAP, &NOT_FOR_OPENCL,
                                 &MODULE_ASKS_FOR_IT),
    .doubt = doubt_about_module,
};
