#include "harness/targets/shared/llvm_causes.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"
#include "spirv/operands.h"
#include "spirv/types.h"

#include <fnmatch.h>

bool complaint_involves(const Observation *observation, const Outcome *complaint,
                        bool (*is_wanted)(const Module *module, Id type)) {
    Module module = {0};
    module_parse(&module, observation->tool->output);
    const Instruction *culprit = module.first;
    for (uint32_t position = 1; culprit && position < complaint->position; position++)
        culprit = culprit->next;
    bool involves = false;
    if (culprit) {
        FOR_EACH_USE (operand, &module, culprit) {
            Id id = culprit->operands[operand.index];
            involves |= is_wanted(&module, id_is_type(&module, id) ? id : value_type(&module, id));
        }
    }
    module_free(&module);
    return involves;
}

static bool is_boolean(const Module *module, Id type) {
    return type_shape(module, type).scalar == SCALAR_BOOL;
}

static bool is_struct_or_its_pointer(const Module *module, Id type) {
    const Instruction *definition = module_definition(module, type);
    if (instruction_is(definition, SpvOpTypePointer))
        type = instruction_operand(definition, 2);
    return id_is(module, type, SpvOpTypeStruct);
}

static const char *cause_in_spirv_from_llvm(const Observation *observation,
                                            const Outcome *complaint) {
    const char *message = complaint->message;
    if (strstr(message, "is not a scalar numeric type") ||
        (TEXT_CONTAINS_ANY(message, " int ", " int:", "integer", "OpTypeInt") &&
         complaint_involves(observation, complaint, is_boolean)))
        return "i1 stays a Boolean where an integer is due";
    if ((bytes_hold(observation->input, "shl i1 ") || bytes_hold(observation->input, "shr i1 ")) &&
        TEXT_CONTAINS_ANY(message, "bit width", "to be of type Result Type", "of type size_t",
                          "must match the Result type", "to have the same type"))
        return "a shift of i1 is widened, and its users are not";
    if (strstr(message, "or a vector with 2, 3, 4, 8 or 16 components"))
        return "an extended instruction gets a vector of another length";
    if (TEXT_CONTAINS_ANY(message, "OpLoad Result Type", "OpStore Pointer") &&
        strstr(message, "does not match"))
        return "a pointer's type is not that of the value loaded or stored";
    if ((observation->tool->traits & TRAIT_OWN_OVERLOAD) &&
        complaint_involves(observation, complaint, is_struct_or_its_pointer))
        return "a program's own function is taken for a builtin";
    return NULL;
}

const char *doubt_about_llvm_output(const Observation *observation) {
    return bytes_hold(observation->tool->output, "_usm_storage_classes")
               ? "the validator does not know that Intel's USM storage classes are global memory"
               : NULL;
}

// The message names an operation or a type, and the cause is the same for all of them.
static const char *cause_of_internal_error(const Fault *fault) {
    static const char *const causes[][2] = {
        {"translate instruction: call llvm.experimental.constrained.",
         "a constrained intrinsic cannot be translated"},
        {"Missing TableGen record for OpenCL type",
         "the name of an OpenCL type is misread from a mangled name"},
        {"Only global arrays can have appending linkage",
         "an empty array is replaced although it has appending linkage"},
        {"Call parameter type*@llvm.spv.insertv.*({",
         "the struct that an intrinsic returns is not lowered for insertvalue"},
        {"PHI operand is not live-out", "a phi names a block that no longer precedes it"},
        {"Generic instruction is missing a virtual register type",
         "a generic instruction has a register without a type"},
    };
    for (size_t i = 0; i < COUNT_OF(causes); i++)
        if (fnmatch(path_format("*%s*", causes[i][0]).text, fault->detail, 0) == 0)
            return causes[i][1];
    return NULL;
}

bool is_untyped_pointer_type(const Module *module, Id type) {
    return id_is(module, type, grammar_opcode_value("OpTypeUntypedPointerKHR"));
}

static void rank_down_doubtful_complaint(const Observation *observation, Fault *fault) {
    const char *message = fault->complaint->message;
    // No shading language has pointers as values, so no front end stores or passes one.
    if (TEXT_CONTAINS_ANY(message, "In Logical addressing", "requires a variable pointers",
                          "is not a logical pointer") ||
        (strstr(message, "Pointer operand ") && strstr(message, "memory object declaration")))
        fault->rank = RANK_LOWEST;
    // The validator has not learned of untyped pointers everywhere, so either may be wrong.
    else if (TEXT_CONTAINS_ANY(message, "to be a pointer.", "must be a type of OpTypePointer") &&
             complaint_involves(observation, fault->complaint, is_untyped_pointer_type))
        fault->rank = 3;
}

// The input passes a builtin a constant that OpenCL does not define, and the tool hands it on.
static bool is_about_undefined_argument(const Fault *fault) {
    return TEXT_CONTAINS_ANY(fault->detail, "Unknown CL address mode",
                             "Invalid sampler filter mode", "Invalid sampler addressing mode",
                             "Behavior is undefined unless ClusterSize");
}

// The input's own types and uses break these rules, and the tool only passes them on.
static bool is_rule_broken_by_input(const Observation *observation, const Fault *fault) {
    static const struct {
        const char *complaint, *in_input;
    } RULES[] = {{"Image 'MS' must be 0", "spirv.Image"},
                 {"storage class is read-only", "addrspace(2)"},
                 {"initializer are not allowed for Input", "addrspace(7)"},
                 {"from OpSampledImage instruction", "__spirv_SampledImage"},
                 {"All OpSampledImage instructions", "__spirv_SampledImage"},
                 {"Using image/sampler with OpSelect", " = select "},
                 {"is not the Entry Point operand", "!spirv.ExecutionMode"}};
    for (size_t i = 0; fault_is(fault, KIND_INVALID_OUTPUT) && i < COUNT_OF(RULES); i++)
        if (strstr(fault->detail, RULES[i].complaint) &&
            bytes_hold(observation->input, RULES[i].in_input))
            return true;
    return false;
}

void classify_llvm_fault(const Observation *observation, Fault *fault) {
    if (is_about_undefined_argument(fault) || is_rule_broken_by_input(observation, fault))
        fault->rank = RANK_LOWEST;
    const char *cause = NULL;
    if (fault_is(fault, KIND_INVALID_OUTPUT)) {
        rank_down_doubtful_complaint(observation, fault);
        cause = cause_in_spirv_from_llvm(observation, fault->complaint);
    } else if (fault_is(fault, KIND_INTERNAL_ERROR)) {
        cause = cause_of_internal_error(fault);
    }
    if (cause)
        TEXT_COPY(fault->signature, cause);
}
