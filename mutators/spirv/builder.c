#include "mutators/spirv/builder.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

enum { NEWEST_MINOR = (SPV_VERSION >> 8) & 0xff };

Instruction *builder_pick(Builder *builder, InstructionFilter filter) {
    const Module *module = builder->module;
    if (builder->focus && random_percent(builder->random, 60) &&
        (!filter || filter(module, builder->focus)))
        return builder->focus;
    Instruction *picked = NULL;
    size_t count = 0;
    FOR_EACH_INSTRUCTION (instruction, module)
        if ((!filter || filter(module, instruction)) && random_one_in(builder->random, ++count))
            picked = instruction;
    return picked;
}

Instruction *builder_pick_opcode(Builder *builder, uint32_t opcode) {
    Instruction *picked = NULL;
    size_t count = 0;
    FOR_EACH_INSTRUCTION (instruction, builder->module)
        if (instruction->opcode == opcode && random_one_in(builder->random, ++count))
            picked = instruction;
    return picked;
}

bool builder_is_kernel(const Builder *builder) {
    const Instruction *memory_model = module_find(builder->module, SpvOpMemoryModel);
    if (!memory_model)
        return builder->mix->flavour == FLAVOUR_KERNEL;
    return instruction_operand(memory_model, 1) == SpvMemoryModelOpenCL;
}

static unsigned environment_newest_minor(const char *environment) {
    static const struct {
        const char *prefix;
        unsigned minor;
    } limits[] = {
        {"vulkan1.0", 0}, {"vulkan1.1spv1.4", 4}, {"vulkan1.1", 3},
        {"vulkan1.2", 5}, {"opencl2.2", 2},       {"open", 0},
    };
    if (text_starts_with(environment, "spv1.") && environment[5])
        return (unsigned)(environment[5] - '0');
    for (size_t i = 0; environment[0] && i < COUNT_OF(limits); i++)
        if (text_starts_with(environment, limits[i].prefix))
            return limits[i].minor;
    return NEWEST_MINOR;
}

unsigned builder_newest_minor(const Builder *builder) {
    unsigned minor = environment_newest_minor(builder->environment);
    unsigned tool_limit = builder->mix->newest_spirv_minor;
    return tool_limit && tool_limit < minor ? tool_limit : minor;
}

Instruction *builder_globals_end(const Builder *builder) {
    return builder->global_cursor ? builder->global_cursor
                                  : section_end(builder->module, SECTION_GLOBAL);
}

Instruction *build_in_section(Builder *builder, uint32_t opcode, Words operands) {
    Module *module = builder->module;
    Section section = opcode_section(opcode);
    Instruction *before =
        section == SECTION_GLOBAL ? builder_globals_end(builder) : section_end(module, section);
    return module_insert(module, before, instruction_create(module, opcode, operands));
}

Instruction *build_detached(Builder *builder, uint32_t opcode, Id type, Words operands) {
    const GrammarEntry *info = grammar_opcode(opcode);
    uint32_t head[2];
    size_t count = 0;
    if (info && info->has_type)
        head[count++] = type;
    if (info && info->has_result)
        head[count++] = module_new_id(builder->module);
    Instruction *instruction = instruction_create(builder->module, opcode, operands);
    instruction_splice(builder->module, instruction, 0, 0, (Words){head, count});
    return instruction;
}

Id build_new_global(Builder *builder, uint32_t opcode, Id type, Words operands) {
    Instruction *declaration = build_detached(builder, opcode, type, operands);
    return instruction_result(
        module_insert(builder->module, builder_globals_end(builder), declaration));
}

static bool declares(const Instruction *instruction, Id type, Words operands) {
    const GrammarEntry *info = instruction_info(instruction);
    if (!info || !info->has_result || instruction->count != info->has_type + 1U + operands.count)
        return false;
    return (!info->has_type || instruction_type(instruction) == type) &&
           (!operands.count || memcmp(instruction->operands + info->has_type + 1, operands.data,
                                      operands.count * sizeof(uint32_t)) == 0);
}

Id build_global(Builder *builder, uint32_t opcode, Id type, Words operands) {
    Module *module = builder->module;
    bool past_cursor = false;
    FOR_EACH_INSTRUCTION (instruction, module) {
        if (instruction->opcode == SpvOpFunction)
            break;
        if (instruction->opcode == opcode && declares(instruction, type, operands)) {
            if (past_cursor) {
                module_remove(module, instruction);
                module_insert(module, builder->global_cursor, instruction);
            }
            return instruction_result(instruction);
        }
        past_cursor |= instruction == builder->global_cursor;
    }
    return build_new_global(builder, opcode, type, operands);
}

static void add_decoration(Builder *builder, uint32_t opcode, Words target, Words decoration) {
    Instruction *instruction = build_in_section(builder, opcode, target);
    instruction_splice(builder->module, instruction, target.count, 0, decoration);
    build_support_for(builder, instruction);
}

void build_decoration(Builder *builder, Id target, Words decoration) {
    add_decoration(builder, SpvOpDecorate, WORDS(target), decoration);
}

void build_member_decoration(Builder *builder, Id structure, uint32_t member, Words decoration) {
    add_decoration(builder, SpvOpMemberDecorate, WORDS(structure, member), decoration);
}
