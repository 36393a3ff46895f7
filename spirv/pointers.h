// Access chains, and where a pointer comes from.
#pragma once

#include "spirv/module.h"

// What is left of `pointer` without its access chains and copies, such as a variable.
Id pointer_base(const Module *module, Id pointer);
// The pointer through which an atomic operation with a result writes. 0 for any other instruction.
Id atomic_update_pointer(const Instruction *instruction);

// Where the operands of an access chain are. 0 stands for one that it does not have.
typedef struct {
    size_t base_type; // of an untyped chain
    size_t base;
    size_t element;
    size_t stride; // of a raw chain; its index and offset follow
    size_t first_index;
} ChainLayout;

// False unless the opcode is an access chain. It reads the names of the operands in the grammar,
// so it knows every form that the headers have.
bool chain_layout(uint32_t opcode, ChainLayout *layout);
