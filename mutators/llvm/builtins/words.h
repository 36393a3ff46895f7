// The words of a signature, and the types that they stand for. family.h explains the notation.
#pragma once

#include "mutators/llvm/builtins/family.h"
#include "mutators/llvm/types.h"

typedef struct Handle Handle;
typedef struct Operand Operand;

typedef enum {
    BASE_SCALAR,
    BASE_SIZE,
    BASE_VARIABLE,
    BASE_SIGNED,
    BASE_UNSIGNED,
    BASE_WIDE,
    BASE_PAIR,
    BASE_NDRANGE,
    BASE_HANDLE,
} Base;

typedef enum { MARK_NONE, MARK_SRET, MARK_BYVAL, MARK_ATOMIC, MARK_CONST } Mark;

typedef struct {
    Mark mark;
    Base base;
    unsigned scalars;  // what a scalar or a variable may be
    unsigned variable; // 0 for T, 1 for X
    char shape;        // the letter of its lanes, or 0 for `lanes`
    unsigned lanes;
    unsigned spaces; // 0 unless it is a pointer
    const Handle *handle;
    const Operand *operand;
} Word;

Word word_parse(Bytes text);
// The kind of the attribute that goes with it, or 0.
unsigned mark_attribute(Mark mark);
const char *scalar_name(Scalar scalar);

// What T and X, and n and m, may still be.
typedef struct {
    unsigned scalars[2];
    unsigned lanes[2];
} Freedom;

// Narrows `freedom` to what gives this type, and returns whether anything is left. `size_bits` is
// 0 for either width.
bool word_fits(const Word *word, LLVMTypeRef type, unsigned size_bits, Freedom *freedom);

// What the variables stand for in one call.
typedef struct {
    Scalar scalars[2];
    LLVMTypeRef types[2]; // of the scalars; an intrinsic may have others
    unsigned lanes[2];
    ImageKind image;
    bool is_spirv; // handles are spelled as for __spirv_ builtins
} Binding;

Binding binding_draw(IrEdit *edit, Freedom freedom, unsigned images);

typedef struct {
    LLVMTypeRef type;    // NULL if this LLVM has no such type
    LLVMTypeRef pointee; // or the type itself
} BoundWord;

// Appends the type's Itanium spelling to `mangled`.
BoundWord word_bind(IrEdit *edit, const Word *word, const Binding *binding, Buffer *mangled);
// A pointer's part of such a spelling.
void mangle_pointer(unsigned space, Buffer *mangled);
