#include "base/text.h"
#include "harness/targets/shared/llvm_causes.h"
#include "harness/targets/shared/suppressions.h"
#include "spirv/types.h"

static bool has_trait(const Observation *observation, unsigned trait) {
    return observation->tool->traits & trait;
}

// A tool may refuse IR that breaks a rule, or pass the breach on to its module. It may not crash,
// or write a module whose blocks and functions are broken, which no IR can ask for.
static bool is_refused_or_passed_on(const Fault *fault) {
    if (fault_is(fault, KIND_INVALID_OUTPUT))
        return !TEXT_CONTAINS_ANY(fault->complaint->message, "must appear in a block",
                                  "A block must end with a branch", "Missing OpFunctionEnd");
    return fault_is(fault, KIND_INTERNAL_ERROR);
}

static bool is_image_or_sampler(const Module *module, Id type) {
    return id_is(module, type, SpvOpTypeImage) || id_is(module, type, SpvOpTypeSampler);
}

// With opaque pointers, only the tool finds out that a null pointer stands for one.
static bool has_null_image_or_sampler(const Observation *observation, const Fault *fault) {
    return fault_is(fault, KIND_INVALID_OUTPUT) && bytes_hold(observation->input, " null") &&
           strstr(fault->complaint->message, "cannot have a null value") &&
           complaint_involves(observation, fault->complaint, is_image_or_sampler);
}

static bool is_forbidden_by_triple(const Observation *observation, const Fault *fault) {
    return (has_trait(observation, TRAIT_FORBIDDEN_BY_TRIPLE) && is_refused_or_passed_on(fault)) ||
           has_null_image_or_sampler(observation, fault);
}

const Suppression TRIPLE_FORBIDS = {
    .name = "triple-forbids",
    .target = "llc",
    .reason = "The IR asks for what OpenCL or Vulkan, whichever its triple names, does not allow.",
    .covers = is_forbidden_by_triple,
};

static bool is_no_such_builtin(const Observation *observation, const Fault *fault) {
    return has_trait(observation, TRAIT_NO_SUCH_BUILTIN) && is_refused_or_passed_on(fault);
}

const Suppression NO_SUCH_BUILTIN = {
    .name = "no-such-builtin",
    .target = "llc",
    .reason = "The IR gives a builtin operands that it does not take, or treats it as a function.",
    .covers = is_no_such_builtin,
};

static bool is_mistyped_call(const Observation *observation, const Fault *fault) {
    if (!fault_is(fault, KIND_INVALID_OUTPUT) ||
        !text_starts_with(fault->complaint->message, "OpFunctionCall "))
        return false;
    return has_trait(observation, TRAIT_MISTYPED_CALL) ||
           (has_trait(observation, TRAIT_CALLS_NO_FUNCTION) &&
            strstr(fault->complaint->message, "is not a function"));
}

const Suppression MISTYPED_CALL = {
    .name = "mistyped-call",
    .target = "llc",
    .reason = "The IR calls what is no function of the call's type, and so does the module.",
    .covers = is_mistyped_call,
};

static bool is_float_too_wide(const Observation *observation, const Fault *fault) {
    Bytes input = observation->input;
    return fault_is(fault, KIND_INVALID_OUTPUT) &&
           strstr(fault->complaint->message, ") used for OpTypeFloat") &&
           (bytes_hold(input, "fp128") || bytes_hold(input, "x86_fp80"));
}

const Suppression FLOAT_TOO_WIDE = {
    .name = "float-too-wide",
    .target = "llc",
    .reason = "The IR has a floating-point type of over 64 bits, and SPIR-V has none.",
    .covers = is_float_too_wide,
};

// The extension is for kernels. In a shader, the triple forbids the pointer.
static bool is_function_pointer_without_extension(const Observation *observation,
                                                  const Fault *fault) {
    return has_trait(observation, TRAIT_FUNCTION_POINTER) && fault_is(fault, KIND_INVALID_OUTPUT) &&
           !TEXT_CONTAINS_ANY(observation->flags, "vulkan", "=all", ",all",
                              "+SPV_INTEL_function_pointers") &&
           TEXT_CONTAINS_ANY(fault->complaint->message, "Invalid use of function type result id",
                             "Invalid use of function result id", "' has not been defined",
                             "OpFunctionCall Argument");
}

static const Suppression FUNCTION_POINTERS_OFF = {
    .name = "function-pointers-off",
    .target = "llc",
    .reason = "A kernel takes a function's address, and SPV_INTEL_function_pointers is off.",
    .covers = is_function_pointer_without_extension,
};

// The backend has these as internal errors, although they answer the user.
static bool is_honest_refusal(const Observation *observation, const Fault *fault) {
    return fault_is(fault, KIND_INTERNAL_ERROR) &&
           TEXT_CONTAINS_ANY(observation->tool->message,
                             "Unable to meet SPIR-V requirements for this target",
                             "Adding SPIR-V requirements this target can't satisfy",
                             "OpCopyMemory requires the size to match",
                             "This requires the SPV_EXT_image_raw10_raw12 extension",
                             "Need to implement createSPIRVAsmParser",
                             "Missing TableGen record for builtin type");
}

static const Suppression BACKEND_CANNOT_EXPRESS = {
    .name = "backend-cannot-express",
    .target = "llc",
    .reason = "The backend says that the chosen triple and extensions cannot express the IR.",
    .covers = is_honest_refusal,
};

const Profile llc_profile = {
    .writes_spirv = true,
    .suppressions =
        SUPPRESSIONS(&TRIPLE_FORBIDS, &NO_SUCH_BUILTIN, &MISTYPED_CALL, &FLOAT_TOO_WIDE,
                     &FUNCTION_POINTERS_OFF, &BACKEND_CANNOT_EXPRESS, &ASSERTION_DECLARES_GAP,
                     &ENUMERANT_UNKNOWN_TO_VALIDATOR, &EXTENSION_MISJUDGED),
    .doubt = doubt_about_llvm_output,
    .classify = classify_llvm_fault,
    .narrow_doubts = {DOUBT_MISTYPED_CALL, DOUBT_OWN_OVERLOAD, DOUBT_USM_STORAGE},
    // Each of these gets the wrong type or no id, which each kind of use shows in another way. The
    // exceptions are the switch, which the structurizer mishandles, the order or scope, which
    // each builtin takes for a constant, the call, whose further arguments get no types, and the
    // handle, which each intrinsic expects in its own block.
    .overlooks = {&ADDRESS_OF_DECLARATION, &ADDRESS_OF_DEFINITION, &FUNCTION_WITHOUT_NAME,
                  &CASES_WITH_ONE_BLOCK, &EXTRACTED_AGGREGATE, &EXTENDED_TRUNCATION,
                  &COMPUTED_ORDER_OR_SCOPE, &INDIRECT_VARIADIC_CALL, &HANDLE_FROM_OTHER_BLOCK},
};
