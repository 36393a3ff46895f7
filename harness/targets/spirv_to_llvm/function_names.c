#include "harness/targets/spirv_to_llvm/function_names.h"

#include "base/text.h"
#include "spirv/layout.h"

#include <string.h>

#define INTRINSIC_PREFIX "llvm."
#define LOWERED_PREFIX "spirv."

// The name that this instruction gives to a function, or to a group that may hold one; or "".
static const char *function_name_in(const Module *module, const Instruction *instruction) {
    if (instruction->opcode == SpvOpEntryPoint)
        return instruction_text(instruction, 2);
    bool is_linkage = instruction->opcode == SpvOpDecorate &&
                      instruction_operand(instruction, 1) == SpvDecorationLinkageAttributes;
    if (!is_linkage && instruction->opcode != SpvOpName)
        return "";
    const Instruction *named = module_definition(module, instruction_operand(instruction, 0));
    return instruction_is(named, SpvOpFunction) ||
                   (is_linkage && instruction_is(named, SpvOpDecorationGroup))
               ? instruction_text(instruction, is_linkage ? 2 : 1)
               : "";
}

// The translator writes each kernel as a function with the kernel's name and type, and an entry
// point that does nothing but call it.
static bool wraps(const Module *module, Id wrapper, Id function) {
    Instruction *definition = module_definition(module, wrapper);
    const Instruction *entry = function_entry(definition);
    const Instruction *call = entry ? entry->next : NULL;
    return instruction_is(call, SpvOpFunctionCall) && instruction_operand(call, 2) == function &&
           instruction_is(call->next, SpvOpReturn) &&
           instruction_operand(definition, 3) ==
               instruction_operand(module_definition(module, function), 3);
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

// Such a name may be mangled. The translator's own `__spirv_entry_` marks no instruction.
static bool is_name_of_instruction(const char *name) {
    return strstr(name, "__spirv_") && !text_starts_with(name, "__spirv_entry_");
}

// Producers write `spirv.llvm_*` and `*.llvm.*`, so those raise no doubt.
const char *doubt_about_function_names(const Module *module) {
    FOR_EACH_INSTRUCTION (each, module) {
        const char *name = function_name_in(module, each);
        if (text_starts_with(name, INTRINSIC_PREFIX) || is_name_of_instruction(name))
            return DOUBT_RESERVED_NAME;
        if (*name && each->opcode == SpvOpDecorate &&
            is_name_of_other_kernel(module, instruction_operand(each, 0), name))
            return DOUBT_NAME_OF_ENTRY_POINT;
    }
    return NULL;
}

static bool is_called(const Module *module, Id function) {
    FOR_EACH_INSTRUCTION (each, module)
        if (each->opcode == SpvOpFunctionCall && instruction_operand(each, 2) == function)
            return true;
    return false;
}

bool module_calls_function_named_as_instruction(const Module *module) {
    FOR_EACH_INSTRUCTION (each, module)
        if (each->opcode != SpvOpEntryPoint &&
            is_name_of_instruction(function_name_in(module, each)) &&
            is_called(module, instruction_operand(each, 0)))
            return true;
    return false;
}

// The translator reads `spirv.llvm_bswap_i32` as `llvm.bswap.i32`.
static bool text_shows_intrinsic(const char *text, const char *name) {
    char operand[256];
    bool is_lowered = text_starts_with(name, LOWERED_PREFIX);
    TEXT_FORMAT(operand, "@%s", name + (is_lowered ? strlen(LOWERED_PREFIX) : 0));
    for (char *at = operand; is_lowered && (at = strchr(at, '_'));)
        *at = '.';
    return text_starts_with(operand, "@" INTRINSIC_PREFIX) && strstr(text, operand);
}

bool text_shows_intrinsic_of_module(const char *text, const Module *module) {
    FOR_EACH_INSTRUCTION (each, module) {
        const char *name = function_name_in(module, each);
        if (*name && text_shows_intrinsic(text, name))
            return true;
    }
    return false;
}
