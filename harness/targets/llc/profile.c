#include "base/text.h"
#include "harness/targets/shared/llvm_causes.h"
#include "harness/targets/shared/suppressions.h"

// The IR asks for what SPIR-V forbids, and the module says so faithfully.
static bool is_fault_of_ir(const Observation *observation, const char *message) {
    // The operands of these builtins go into the module as they are.
    if (bytes_hold(observation->input, "__spirv_") &&
        TEXT_CONTAINS_ANY(message, "group operation", "Memory Semantics", "Scope", "scope",
                          "MemorySemantics", "OpSpecConstant:", "high-order bits"))
        return true;
    // An image is no pointer, though older IR spells it as one.
    if (bytes_hold(observation->input, "ocl_image") &&
        TEXT_CONTAINS_ANY(message, "input to be a pointer", "cannot have a null value"))
        return true;
    // The triple names a version that lacks the feature.
    if (strstr(observation->flags, "v1.") && strstr(message, " or later"))
        return true;
    return TEXT_CONTAINS_ANY(message,
                             // An address space that does not allow the access or the variable.
                             "torage class", "torage Class", "initializer are not allowed",
                             // Physical pointers in a shader.
                             "is not a logical pointer", "Logical addressing",
                             "memory object declaration", "capabilities: Addresses",
                             // Others.
                             "product of zero", "both an OpEntryPoint", "of type size_t",
                             "expected Ptr data type", "AtomicFlag", "No OpEntryPoint");
}

static bool is_ir_asks_for_it(const Observation *observation, const Fault *fault) {
    return fault_is(fault, KIND_INVALID_OUTPUT) &&
           is_fault_of_ir(observation, fault->complaint->message);
}

const Suppression IR_ASKS_FOR_IT = {
    .name = "ir-asks-for-it",
    .target = "llc",
    .reason = "The IR asks for what SPIR-V forbids, and the module says so faithfully.",
    .covers = is_ir_asks_for_it,
};

const Profile llc_profile = {
    .writes_spirv = true,
    .suppressions = SUPPRESSIONS(&ASSERTION_DECLARES_GAP, &OUTPUT_OVER_LIMIT, &IR_ASKS_FOR_IT),
    .classify = classify_llvm_fault,
};
