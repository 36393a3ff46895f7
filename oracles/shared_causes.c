#include "oracles/shared_causes.h"

#include "base/text.h"
#include "oracles/stages.h"
#include "spirv/operands.h"
#include "spirv/types.h"

#include <string.h>

static bool is_boolean(const Module *module, Id id) {
    return type_shape(module, id_is_type(module, id) ? id : value_type(module, id)).scalar ==
           SCALAR_BOOL;
}

// Whether the instruction that the validator complains of has a Boolean result or operand.
static bool complaint_involves_boolean(const Observation *observation) {
    Module module = {0};
    module_parse(&module, observation->tool->output);
    const Instruction *culprit = module.first;
    for (uint32_t position = 1; culprit && position < observation->output_check->position;
         position++)
        culprit = culprit->next;
    bool involves = false;
    if (culprit) {
        FOR_EACH_USE (operand, &module, culprit)
            involves = involves || is_boolean(&module, culprit->operands[operand.index]);
    }
    module_free(&module);
    return involves;
}

static const char *cause_in_spirv_from_llvm(const Observation *observation, const char *message) {
    if (strstr(message, "is not a scalar numeric type") ||
        (TEXT_CONTAINS_ANY(message, " int ", " int:", "integer", "OpTypeInt") &&
         complaint_involves_boolean(observation)))
        return "i1 stays a Boolean where an integer is due";
    if ((input_holds(observation, "shl i1 ") || input_holds(observation, "shr i1 ")) &&
        TEXT_CONTAINS_ANY(message, "bit width", "to be of type Result Type"))
        return "a shift of i1 is widened, and its users are not";
    if (strstr(message, "or a vector with 2, 3, 4, 8 or 16 components"))
        return "an extended instruction gets a vector of another length";
    if (TEXT_CONTAINS_ANY(message, "OpLoad Result Type", "OpStore Pointer") &&
        strstr(message, "does not match"))
        return "a pointer's type is not that of the value loaded or stored";
    return NULL;
}

static const char *cause_in_mlir(const char *stage, const char *message) {
    if (text_equal(stage, MLIR_STAGE_CONVERT))
        return TEXT_CONTAINS_ANY(message, "got 'si", "got 'ui", "xsi", "xui", "for bb argument")
                   ? "integers keep their signedness in the LLVM dialect"
                   : NULL;
    if (text_equal(stage, MLIR_STAGE_DESERIALIZE))
        return TEXT_CONTAINS_ANY(message, "must be Int32", "same type")
                   ? "the SPIR-V dialect wants equal types where SPIR-V does not"
                   : NULL;
    if (text_equal(stage, MLIR_STAGE_TRANSLATE))
        return TEXT_CONTAINS_ANY(message, "unsized", "must be sized", "scalable")
                   ? "the LLVM dialect lets a scalable vector into an aggregate"
                   : NULL;
    return NULL;
}

static const char *cause_in_any_pass(const Observation *observation, const char *message) {
    if (input_holds(observation, "NonSemantic.Shader.DebugInfo") &&
        TEXT_CONTAINS_ANY(message, "DebugNoLine", "All OpVariable instructions"))
        return "the writer puts DebugNoLine where only OpNoLine may stand";
    // It may reach a load through OpPhi or OpSelect, but not directly.
    if (strstr(message, "is not a logical pointer"))
        return "a null or undefined pointer is forwarded";
    return NULL;
}

const char *shared_cause(const Observation *observation, const char *message) {
    if (observation->tool->verdict == VERDICT_BAD_OUTPUT)
        return cause_in_mlir(observation->tool->stage, message);
    return observation->language == LANGUAGE_LLVM ? cause_in_spirv_from_llvm(observation, message)
                                                  : cause_in_any_pass(observation, message);
}
