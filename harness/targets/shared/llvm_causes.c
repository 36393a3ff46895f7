#include "harness/targets/shared/llvm_causes.h"

#include "base/text.h"
#include "spirv/operands.h"
#include "spirv/types.h"

static bool is_boolean(const Module *module, Id id) {
    return type_shape(module, id_is_type(module, id) ? id : value_type(module, id)).scalar ==
           SCALAR_BOOL;
}

// Whether the instruction that the validator complains of has a Boolean result or operand.
static bool complaint_involves_boolean(const Observation *observation, const Outcome *complaint) {
    Module module = {0};
    module_parse(&module, observation->tool->output);
    const Instruction *culprit = module.first;
    for (uint32_t position = 1; culprit && position < complaint->position; position++)
        culprit = culprit->next;
    bool involves = false;
    if (culprit) {
        FOR_EACH_USE (operand, &module, culprit)
            involves = involves || is_boolean(&module, culprit->operands[operand.index]);
    }
    module_free(&module);
    return involves;
}

static const char *cause_in_spirv_from_llvm(const Observation *observation,
                                            const Outcome *complaint) {
    const char *message = complaint->message;
    if (strstr(message, "is not a scalar numeric type") ||
        (TEXT_CONTAINS_ANY(message, " int ", " int:", "integer", "OpTypeInt") &&
         complaint_involves_boolean(observation, complaint)))
        return "i1 stays a Boolean where an integer is due";
    if ((bytes_hold(observation->input, "shl i1 ") || bytes_hold(observation->input, "shr i1 ")) &&
        TEXT_CONTAINS_ANY(message, "bit width", "to be of type Result Type"))
        return "a shift of i1 is widened, and its users are not";
    if (strstr(message, "or a vector with 2, 3, 4, 8 or 16 components"))
        return "an extended instruction gets a vector of another length";
    if (TEXT_CONTAINS_ANY(message, "OpLoad Result Type", "OpStore Pointer") &&
        strstr(message, "does not match"))
        return "a pointer's type is not that of the value loaded or stored";
    return NULL;
}

void classify_llvm_fault(const Observation *observation, Fault *fault) {
    const char *cause = fault_is(fault, KIND_INVALID_OUTPUT)
                            ? cause_in_spirv_from_llvm(observation, fault->complaint)
                            : NULL;
    if (cause)
        TEXT_COPY(fault->signature, cause);
}
