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
    if (TEXT_CONTAINS_ANY(message, "bit width", "to be of type Result Type", "of type size_t",
                          "must match the Result type", "to have the same type") &&
        input_feature_find(&SHIFT_OF_ONE_BIT, observation->input, NULL))
        return "a shift of i1 is widened, and its users are not";
    // Each set of debug instructions has its own words for it.
    if (strstr(message, "DebugTypeArray: Component Count must be"))
        return "the length of an array's debug type is no constant";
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
    return bytes_hold(observation->tool->output, "_usm_storage_classes") ? DOUBT_USM_STORAGE : NULL;
}

static bool detail_has(const Fault *fault, const char *pattern) {
    return fnmatch(path_format("*%s*", pattern).text, fault->detail, 0) == 0;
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
        {"Could not find handle definition for cbuffer", "a constant buffer has lost its handle"},
        {"PHI operand is not live-out", "a phi names a block that no longer precedes it"},
        {"Generic instruction is missing a virtual register type",
         "a generic instruction has a register without a type"},
    };
    for (size_t i = 0; i < COUNT_OF(causes); i++)
        if (detail_has(fault, causes[i][0]))
            return causes[i][1];
    return NULL;
}

bool is_untyped_pointer_type(const Module *module, Id type) {
    return id_is(module, type, grammar_opcode_value("OpTypeUntypedPointerKHR"));
}

// The tool only passes on what the input asks for.
static bool is_rule_broken_by_input(const Observation *observation, const Fault *fault) {
    static const struct {
        const char *complaint, *in_input;
    } RULES[] = {
        // A builtin gets a constant that OpenCL does not define.
        {"Unknown CL address mode", ""},
        {"Invalid sampler filter mode", ""},
        {"Invalid sampler addressing mode", ""},
        {"Behavior is undefined unless ClusterSize", ""},
        // No shading language has pointers as values, so no front end stores or passes one.
        {"In Logical addressing", ""},
        {"requires a variable pointers", ""},
        {"is not a logical pointer", ""},
        {"Pointer operand *memory object declaration", ""},
        // The input's own types and uses are at fault.
        {"Image 'MS' must be 0", "spirv.Image"},
        {"storage class is read-only", "addrspace(2)"},
        {"initializer are not allowed for Input", "addrspace(7)"},
        {"from OpSampledImage instruction", "__spirv_SampledImage"},
        {"All OpSampledImage instructions", "__spirv_SampledImage"},
        {"Using image/sampler with OpSelect", " = select "},
        {"is not the Entry Point operand", "!spirv.ExecutionMode"}};
    for (size_t i = 0; i < COUNT_OF(RULES); i++)
        if (detail_has(fault, RULES[i].complaint) &&
            bytes_hold(observation->input, RULES[i].in_input))
            return true;
    return false;
}

// The validator has not learned of untyped pointers everywhere, so either may be wrong.
static bool is_about_untyped_pointer(const Observation *observation, const Outcome *complaint) {
    return TEXT_CONTAINS_ANY(complaint->message, "to be a pointer.",
                             "must be a type of OpTypePointer") &&
           complaint_involves(observation, complaint, is_untyped_pointer_type);
}

void classify_llvm_fault(const Observation *observation, Fault *fault) {
    if (is_rule_broken_by_input(observation, fault))
        fault->rank = RANK_LOWEST;
    const char *cause = NULL;
    if (fault_is(fault, KIND_INVALID_OUTPUT)) {
        if (is_about_untyped_pointer(observation, fault->complaint))
            fault->rank = 3;
        cause = cause_in_spirv_from_llvm(observation, fault->complaint);
    } else if (fault_is(fault, KIND_INTERNAL_ERROR)) {
        cause = cause_of_internal_error(fault);
    }
    if (cause)
        TEXT_COPY(fault->signature, cause);
}
