#include "harness/targets/shared/module_doubts.h"

#include "base/text.h"
#include "spirv/layout.h"

#include <string.h>

// The validator has the grammar of these, and often few or none of their typing rules.
static bool is_weakly_checked(const GrammarEntry *opcode) {
    return opcode->first_minor == MINOR_NEVER || opcode->value == SpvOpSizeOf ||
           opcode->value == SpvOpGenericPtrMemSemantics || text_equal(opcode->family, "Group") ||
           text_equal(opcode->family, "Device-Side_Enqueue");
}

// Such as Inline with DontInline, or Flatten with DontFlatten.
static const char *doubt_about_control(uint32_t mask) {
    return (mask & 3) == 3 ? "a control mask contradicts itself" : NULL;
}

// Such a function becomes an intrinsic or a builtin, whose type is not the module's to choose.
static bool is_reserved_name(const char *name) {
    return text_starts_with(name, "llvm.") || strstr(name, "__spirv_");
}

// The translator writes each kernel as a function with the kernel's name and type, and an entry
// point that does nothing but call it.
static bool wraps(const Module *module, Id wrapper, Id function) {
    const Instruction *at = module_definition(module, wrapper);
    if (instruction_operand(at, 3) != instruction_operand(module_definition(module, function), 3))
        return false;
    while (at && at->opcode != SpvOpLabel)
        at = at->next;
    const Instruction *call = at ? at->next : NULL;
    return instruction_is(call, SpvOpFunctionCall) && instruction_operand(call, 2) == function &&
           instruction_is(call->next, SpvOpReturn);
}

// It takes any other function of that name for the body of the kernel too.
static bool is_name_of_other_kernel(const Module *module, Id function, const char *name) {
    FOR_EACH_INSTRUCTION (entry, module) {
        if (opcode_section(entry->opcode) > SECTION_ENTRY_POINT)
            break;
        if (entry->opcode == SpvOpEntryPoint && instruction_operand(entry, 1) != function &&
            text_equal(instruction_text(entry, 2), name) &&
            !wraps(module, instruction_operand(entry, 1), function))
            return true;
    }
    return false;
}

static const char *doubt_about_name(const Module *module, Id id, const char *name) {
    if (!instruction_is(module_definition(module, id), SpvOpFunction))
        return NULL;
    if (is_reserved_name(name))
        return "a function has a reserved name";
    return is_name_of_other_kernel(module, id, name) ? "a function has another entry point's name"
                                                     : NULL;
}

static const char *doubt_about_instruction(const Module *module, const Instruction *instruction) {
    Id subject = instruction_operand(instruction, 0);
    const GrammarEntry *info = instruction_info(instruction);
    switch (instruction->opcode) {
    case SpvOpExtInstImport:
        return TEXT_CONTAINS_ANY(instruction_text(instruction, 1), "GLSL.std.", "OpenCL.std")
                   ? NULL
                   : "the validator checks little of one of its instruction sets";
    case SpvOpTypeFloat:
        return instruction->count > 2 ? "the validator takes any float encoding for a float" : NULL;
    case SpvOpFunction:
        return doubt_about_control(instruction_operand(instruction, 2));
    case SpvOpSelectionMerge:
        return doubt_about_control(instruction_operand(instruction, 1));
    case SpvOpName:
        return is_reserved_name(instruction_text(instruction, 1))
                   ? doubt_about_name(module, subject, instruction_text(instruction, 1))
                   : NULL;
    case SpvOpDecorate:
        return instruction_operand(instruction, 1) == SpvDecorationLinkageAttributes
                   ? doubt_about_name(module, subject, instruction_text(instruction, 2))
                   : NULL;
    default:
        return info && is_weakly_checked(info)
                   ? "the validator has few rules for one of its instructions"
                   : NULL;
    }
}

bool module_has_unchecked_extension(const Module *module) {
    FOR_EACH_INSTRUCTION (each, module)
        if (each->opcode == SpvOpExtension &&
            TEXT_CONTAINS_ANY(instruction_text(each, 0), "SPV_INTEL_", "SPV_ALTERA_"))
            return true;
    return false;
}

const char *doubt_about_module(const Observation *observation) {
    const Module *module = observation->module;
    if (module_has_unchecked_extension(module))
        return "the validator has few rules for one of its extensions";
    const char *doubt = NULL;
    for (const Instruction *each = module->first; each && !doubt; each = each->next)
        doubt = doubt_about_instruction(module, each);
    return doubt;
}
