// The logical layout of a module: its sections, and the extent of functions and blocks.
#pragma once

#include "spirv/module.h"

typedef enum {
    SECTION_CAPABILITY,
    SECTION_EXTENSION,
    SECTION_IMPORT,
    SECTION_MEMORY_MODEL,
    SECTION_ADDRESSING_MODE,
    SECTION_ENTRY_POINT,
    SECTION_EXECUTION_MODE,
    SECTION_SOURCE,
    SECTION_NAME,
    SECTION_PROCESSED,
    SECTION_ANNOTATION,
    SECTION_GLOBAL, // also for what may be in a function too: variables, OpUndef, OpLine, OpExtInst
    SECTION_FUNCTION,
} Section;

Section opcode_section(uint32_t opcode);
bool opcode_ends_block(uint32_t opcode);
bool opcode_applies_group(uint32_t opcode);
bool opcode_samples_image(uint32_t opcode); // the sparse forms do not count
// The first instruction of a later section, or NULL: insert before it to add to `section`.
Instruction *section_end(const Module *module, Section section);

// The OpFunction or OpLabel that `instruction` is, or comes under. NULL if there is none.
Instruction *enclosing_function(Instruction *instruction);
Instruction *enclosing_label(Instruction *instruction);
// The OpFunctionEnd, or in a broken function its last instruction.
Instruction *function_end(Instruction *function);
// The first OpLabel, or NULL for a declaration.
Instruction *function_entry(Instruction *function);
// The first instruction of a block after its phis and variables. NULL at the end of the module.
Instruction *block_body(Instruction *label);

// A capability implies itself.
bool capability_implies(uint32_t declared, uint32_t wanted);
// Whether it can be declared in a kernel without making it a shader, or the other way round.
bool capability_suits(uint32_t capability, bool kernel);
bool module_has_capability(const Module *module, uint32_t capability); // declared or implied
bool module_has_extension(const Module *module, const char *name);
// The first OpDecorate or OpDecorateId that puts `decoration` on `target`, or NULL.
Instruction *module_decoration(const Module *module, Id target, uint32_t decoration);
// Whether it is decorated with Block or BufferBlock.
bool type_is_block(const Module *module, Id type);
