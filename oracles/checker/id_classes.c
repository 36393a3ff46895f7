// Whether each id operand names the class of thing that its instruction takes there. Each
// instruction of 3.3 says so, and 2.16.1 makes it a rule.
#include "base/text.h"
#include "oracles/checker/rules.h"
#include "spirv/operands.h"
#include "spirv/types.h"

typedef enum {
    CLASS_UNKNOWN,
    CLASS_VALUE,
    CLASS_TYPE,
    CLASS_LABEL,
    CLASS_FUNCTION,
    CLASS_VOID,  // the result of a call that returns nothing
    CLASS_OTHER, // a string, an imported set or a decoration group
} IdClass;

static const struct {
    const char *noun;
    const char *rule; // when something else stands in its place
} classes[] = {
    [CLASS_VALUE] = {"a value", "operand that is no value"},
    [CLASS_TYPE] = {"a type", "operand that is no type"},
    [CLASS_LABEL] = {"a label", "operand that is no label"},
    [CLASS_FUNCTION] = {"a function", "operand that is no function"},
    [CLASS_VOID] = {"a result of type void", NULL},
    [CLASS_OTHER] = {"an id without a type", NULL},
};

static IdClass class_of_id(const Module *module, Id id) {
    const Instruction *definition = module_definition(module, id);
    const GrammarEntry *info = instruction_info(definition);
    switch (info ? info->value : SpvOpNop) {
    case SpvOpNop:
        return CLASS_UNKNOWN;
    case SpvOpLabel:
        return CLASS_LABEL;
    case SpvOpFunction:
        return CLASS_FUNCTION;
    case SpvOpString:
    case SpvOpExtInstImport:
    case SpvOpDecorationGroup:
        return CLASS_OTHER;
    default:
        if (id_is(module, instruction_type(definition), SpvOpTypeVoid))
            return CLASS_VOID;
        return info->is_type ? CLASS_TYPE : info->has_type ? CLASS_VALUE : CLASS_UNKNOWN;
    }
}

// Debug information and other sets refer to types, functions and strings.
static bool set_takes_values(const Module *module, Id import) {
    const ExtendedSet *set = module_extended_set(module, import);
    return set && (text_equal(set->import_name, "GLSL.std.450") ||
                   text_equal(set->import_name, "OpenCL.std") ||
                   text_starts_with(set->import_name, "SPV_AMD_"));
}

static IdClass class_in_core_instruction(const Check *check, const Operand *operand) {
    const GrammarEntry *operation = check->operation;
    size_t index = operand->index;
    switch (operation->value) {
    case SpvOpBranch:
    case SpvOpLoopMerge:
    case SpvOpSelectionMerge:
        return CLASS_LABEL;
    case SpvOpBranchConditional:
    case SpvOpSwitch:
        return index == 0 ? CLASS_VALUE : CLASS_LABEL;
    case SpvOpPhi:
        return index % 2 == 0 ? CLASS_VALUE : CLASS_LABEL;
    case SpvOpFunction:
        return CLASS_TYPE;
    case SpvOpFunctionCall:
        return text_equal(operand->name, "Function") ? CLASS_FUNCTION : CLASS_VALUE;
    case SpvOpTypeArray:
        return index == 1 ? CLASS_TYPE : CLASS_VALUE;
    case SpvOpExtInst:
        return index > 2 && set_takes_values(check->module, check_argument(check, 0))
                   ? CLASS_VALUE
                   : CLASS_UNKNOWN;
    // The text asks for a pointer, but the validator and the translator take a type on purpose.
    case SpvOpSizeOf:
    case SpvOpTypeForwardPointer:
        return CLASS_UNKNOWN;
    default:
        break;
    }
    if (operation->is_type)
        return CLASS_TYPE;
    if (text_equal(operation->family, "Debug") || text_equal(operation->family, "Annotation") ||
        text_equal(operation->family, "Mode-Setting"))
        return CLASS_UNKNOWN;
    return text_equal(operand->name, "Invoke") ? CLASS_FUNCTION : CLASS_VALUE;
}

static IdClass class_required(const Check *check, const Operand *operand) {
    // Newer grammars have dropped its result and the result's type.
    if (text_equal(check->operation->name, "OpCompositeConstructContinuedINTEL"))
        return CLASS_UNKNOWN;
    if (operand->kind == KIND_IdResultType)
        return CLASS_TYPE;
    if (operand->kind != KIND_IdRef)
        return CLASS_VALUE;
    // Extensions add memory operands that name things other than values.
    if (operand->mask_kind == KIND_MemoryAccess || check->operation->value > SpvOpPtrDiff)
        return CLASS_UNKNOWN;
    return class_in_core_instruction(check, operand);
}

static bool has_function_pointers(const Module *module) {
    FOR_EACH_INSTRUCTION (instruction, module)
        if (instruction->opcode == SpvOpCapability &&
            instruction_operand(instruction, 0) == SpvCapabilityFunctionPointersINTEL)
            return true;
    return false;
}

bool check_id_classes(const Check *check) {
    FOR_EACH_USE (operand, check->module, check->instruction) {
        Id id = check->instruction->operands[operand.index];
        IdClass found = class_of_id(check->module, id);
        IdClass required = class_required(check, &operand);
        if (found == required || found == CLASS_UNKNOWN || required == CLASS_UNKNOWN)
            continue;
        // A validator that takes OpFunction's return type for the function's own has one gap.
        bool is_function_as_value = found == CLASS_FUNCTION && required == CLASS_VALUE;
        if (is_function_as_value && has_function_pointers(check->module))
            return false;
        return check_breach(
            check, is_function_as_value ? "function used as a value" : classes[required].rule,
            "operand %zu must be %s, not %s", operand.index + 1, classes[required].noun,
            classes[found].noun);
    }
    return false;
}
