#include "spirv/layout.h"

#include "base/memory.h"

#include <string.h>

// For the opcodes that older headers lack, and the many declarations of types and constants.
static Section section_by_name(const GrammarEntry *info) {
    static const struct {
        const char *name;
        Section section;
    } newer[] = {
        {"OpConditionalCapabilityINTEL", SECTION_CAPABILITY},
        {"OpConditionalExtensionINTEL", SECTION_EXTENSION},
        {"OpConditionalEntryPointINTEL", SECTION_ENTRY_POINT},
        {"OpMemberDecorateIdEXT", SECTION_ANNOTATION},
        {"OpUntypedVariableKHR", SECTION_GLOBAL},
        {"OpExtInstWithForwardRefsKHR", SECTION_GLOBAL},
        {"OpGraphConstantARM", SECTION_GLOBAL},
        {"OpPoisonKHR", SECTION_GLOBAL},
    };
    if (info->is_type || info->is_constant)
        return SECTION_GLOBAL;
    for (size_t i = 0; i < COUNT_OF(newer); i++)
        if (strcmp(info->name, newer[i].name) == 0)
            return newer[i].section;
    return SECTION_FUNCTION;
}

__attribute__((cold)) static Section find_section(uint32_t opcode) {
    switch (opcode) {
    case SpvOpCapability:
        return SECTION_CAPABILITY;
    case SpvOpExtension:
        return SECTION_EXTENSION;
    case SpvOpExtInstImport:
        return SECTION_IMPORT;
    case SpvOpMemoryModel:
        return SECTION_MEMORY_MODEL;
    case SpvOpSamplerImageAddressingModeNV:
        return SECTION_ADDRESSING_MODE;
    case SpvOpEntryPoint:
        return SECTION_ENTRY_POINT;
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId:
        return SECTION_EXECUTION_MODE;
    case SpvOpString:
    case SpvOpSource:
    case SpvOpSourceContinued:
    case SpvOpSourceExtension:
        return SECTION_SOURCE;
    case SpvOpName:
    case SpvOpMemberName:
        return SECTION_NAME;
    case SpvOpModuleProcessed:
        return SECTION_PROCESSED;
    case SpvOpDecorate:
    case SpvOpDecorateId:
    case SpvOpDecorateString:
    case SpvOpMemberDecorate:
    case SpvOpMemberDecorateString:
    case SpvOpDecorationGroup:
    case SpvOpGroupDecorate:
    case SpvOpGroupMemberDecorate:
        return SECTION_ANNOTATION;
    case SpvOpVariable:
    case SpvOpUndef:
    case SpvOpLine:
    case SpvOpNoLine:
    case SpvOpExtInst:
    case SpvOpAsmTargetINTEL:
    case SpvOpAsmINTEL:
    case SpvOpAliasDomainDeclINTEL:
    case SpvOpAliasScopeDeclINTEL:
    case SpvOpAliasScopeListDeclINTEL:
        return SECTION_GLOBAL;
    default:
        return grammar_opcode(opcode) ? section_by_name(grammar_opcode(opcode)) : SECTION_FUNCTION;
    }
}

// Each insertion asks this of every earlier instruction, so the answers are kept.
Section opcode_section(uint32_t opcode) {
    static uint8_t known[UINT16_MAX + 1]; // the section plus one
    if (opcode > UINT16_MAX)
        return SECTION_FUNCTION;
    if (!known[opcode])
        known[opcode] = (uint8_t)(find_section(opcode) + 1);
    return (Section)(known[opcode] - 1);
}

bool opcode_applies_group(uint32_t opcode) {
    return opcode == SpvOpGroupDecorate || opcode == SpvOpGroupMemberDecorate;
}

bool opcode_samples_image(uint32_t opcode) {
    return opcode >= SpvOpImageSampleImplicitLod && opcode <= SpvOpImageSampleProjDrefExplicitLod;
}

bool opcode_ends_block(uint32_t opcode) {
    switch (opcode) {
    case SpvOpBranch:
    case SpvOpBranchConditional:
    case SpvOpSwitch:
    case SpvOpReturn:
    case SpvOpReturnValue:
    case SpvOpKill:
    case SpvOpUnreachable:
    case SpvOpTerminateInvocation:
    case SpvOpIgnoreIntersectionKHR:
    case SpvOpTerminateRayKHR:
    case SpvOpEmitMeshTasksEXT:
        return true;
    default:
        return opcode > SpvOpPtrDiff && grammar_opcode(opcode) &&
               strcmp(grammar_opcode(opcode)->name, "OpAbortKHR") == 0;
    }
}

Instruction *section_end(const Module *module, Section section) {
    FOR_EACH_INSTRUCTION (instruction, module)
        if (opcode_section(instruction->opcode) > section)
            return instruction;
    return NULL;
}

static Instruction *enclosing(Instruction *instruction, uint32_t opcode) {
    for (Instruction *earlier = instruction; earlier; earlier = earlier->previous) {
        if (earlier->opcode == opcode)
            return earlier;
        if (earlier->opcode == SpvOpFunction ||
            (earlier->opcode == SpvOpFunctionEnd && earlier != instruction))
            break;
    }
    return NULL;
}

Instruction *enclosing_function(Instruction *instruction) {
    return enclosing(instruction, SpvOpFunction);
}

Instruction *enclosing_label(Instruction *instruction) {
    return enclosing(instruction, SpvOpLabel);
}

static bool is_last_of_function(const Instruction *instruction) {
    return instruction->opcode == SpvOpFunctionEnd || !instruction->next ||
           instruction->next->opcode == SpvOpFunction;
}

Instruction *function_end(Instruction *function) {
    while (function && !is_last_of_function(function))
        function = function->next;
    return function;
}

Instruction *function_entry(Instruction *function) {
    while (function && function->opcode != SpvOpLabel)
        function = is_last_of_function(function) ? NULL : function->next;
    return function;
}

Instruction *block_body(Instruction *label) {
    uint32_t untyped_variable = grammar_opcode_value("OpUntypedVariableKHR");
    Instruction *body = label ? label->next : NULL;
    for (Instruction *later = body; later; later = later->next) {
        if (later->opcode == SpvOpPhi || later->opcode == SpvOpVariable ||
            later->opcode == untyped_variable)
            body = later->next;
        else if (later->opcode != SpvOpLine && later->opcode != SpvOpNoLine &&
                 later->opcode != SpvOpExtInst)
            break;
    }
    return body;
}

bool capability_implies(uint32_t declared, uint32_t wanted) {
    if (declared == wanted)
        return true;
    const GrammarEntry *entry = grammar_enumerant(KIND_Capability, declared);
    for (size_t i = 0; entry && i < entry->capability_count; i++)
        if (capability_implies(entry->capabilities[i], wanted))
            return true;
    return false;
}

bool capability_suits(uint32_t capability, bool kernel) {
    if (kernel)
        return !capability_implies(capability, SpvCapabilityMatrix);
    return !capability_implies(capability, SpvCapabilityKernel) &&
           !capability_implies(capability, SpvCapabilityAddresses);
}

bool module_has_capability(const Module *module, uint32_t capability) {
    FOR_EACH_INSTRUCTION (instruction, module) {
        if (opcode_section(instruction->opcode) > SECTION_CAPABILITY)
            break;
        if (instruction->opcode == SpvOpCapability &&
            capability_implies(instruction_operand(instruction, 0), capability))
            return true;
    }
    return false;
}

bool module_has_extension(const Module *module, const char *name) {
    FOR_EACH_INSTRUCTION (instruction, module) {
        if (opcode_section(instruction->opcode) > SECTION_EXTENSION)
            break;
        if (instruction->opcode == SpvOpExtension &&
            strcmp(instruction_text(instruction, 0), name) == 0)
            return true;
    }
    return false;
}

Instruction *module_decoration(const Module *module, Id target, uint32_t decoration) {
    FOR_EACH_INSTRUCTION (instruction, module) {
        if (instruction->opcode == SpvOpFunction)
            break;
        if ((instruction->opcode == SpvOpDecorate || instruction->opcode == SpvOpDecorateId) &&
            instruction->count >= 2 && instruction->operands[0] == target &&
            instruction->operands[1] == decoration)
            return instruction;
    }
    return NULL;
}

bool type_is_block(const Module *module, Id type) {
    return module_decoration(module, type, SpvDecorationBlock) ||
           module_decoration(module, type, SpvDecorationBufferBlock);
}
