#include "harness/targets/val/build_knowledge.h"

#include "base/text.h"

static const char *find_constant(Bytes constants, const char *text, size_t size) {
    return constants.size ? memmem(constants.data, constants.size, text, size) : NULL;
}

// A library that takes every revision of an instruction set holds its name without the number.
static bool knows_name(Bytes constants, const char *name) {
    char stem[128];
    TEXT_COPY(stem, name);
    char *dot = strrchr(stem, '.');
    if (dot)
        dot[1] = '\0';
    return find_constant(constants, name, strlen(name)) ||
           (dot && find_constant(constants, stem, strlen(stem) + 1));
}

bool rename_unshared_extensions(ReferenceTool *left, ReferenceTool *right, Module *module) {
    // Every build takes an unknown instruction set whose name starts so.
    static const char non_semantic[] = "NonSemantic.";
    Bytes left_constants = left->constants(left);
    Bytes right_constants = right->constants(right);
    if (!left_constants.size || !right_constants.size)
        return false;
    bool has_any = false;
    FOR_EACH_INSTRUCTION (instruction, module) {
        size_t index = instruction->opcode == SpvOpExtInstImport;
        if (!index && instruction->opcode != SpvOpExtension)
            continue;
        const char *name = instruction_text(instruction, index);
        size_t kept = text_starts_with(name, non_semantic) ? strlen(non_semantic) : 0;
        if (!name[kept] || knows_name(left_constants, name) == knows_name(right_constants, name))
            continue;
        ((char *)&instruction->operands[index])[kept] = '?';
        has_any = true;
    }
    return has_any;
}
