// The signatures of OpenCL builtins, SPIR-V builtins and LLVM intrinsics.
//
// Types are letters:
//   F, I  a float and an integer type of one shape, scalar or vector     f, e  their scalars
//   V, W, C  vectors of f, e and i1      D, E  vectors of f and e of any length
//   Q, R  four f and four e              B, N, M  i1, i32 and an integer as wide as f, in F's shape
//   i, l  i32 and i64      z  size_t     r  float      b  i1          v  void
//   P, J, p, q  pointers to F, I, f and e
// Other letters are an i32 that takes only certain values: see `enumerations` in signatures.c.
#pragma once

#include "mutators/llvm/types.h"

enum {
    TYPE_HALF = 1 << 0,
    TYPE_FLOAT = 1 << 1,
    TYPE_DOUBLE = 1 << 2,
    TYPE_I8 = 1 << 3,
    TYPE_I16 = 1 << 4,
    TYPE_I32 = 1 << 5,
    TYPE_I64 = 1 << 6,
};

#define LANES(count) (1U << (count))
#define LANES_SCALAR LANES(0)

// Each set is 0 if it has everything that OpenCL has.
typedef struct {
    const char *types; // of a builtin, the result and then the parameters
    const char *names;
    unsigned scalars; // what f and e may be
    unsigned lanes;
    unsigned spaces; // of the first pointer; by default those that can be written
} Family;

extern const Family builtin_families[];
extern const size_t builtin_family_count;
extern const Family intrinsic_families[];
extern const size_t intrinsic_family_count;
extern const Family shader_intrinsic_families[];
extern const size_t shader_intrinsic_family_count;

// What the letters stand for in one signature.
typedef struct {
    LLVMTypeRef real;
    LLVMTypeRef integer;
    unsigned lanes;
    unsigned address_space;
    unsigned size_bits;  // 0 for either width
    LLVMTypeRef pointee; // of the last pointer that was asked for
} Binding;

LLVMTypeRef bound_type(Binding *binding, char letter);
// One that the family has.
Binding random_family_binding(IrEdit *edit, const Family *family);

// Whether the parameter at this letter takes only certain values, or only constants.
bool takes_constant(const char *letters, size_t index);
LLVMValueRef random_builtin_constant(IrEdit *edit, char letter, LLVMTypeRef type);

// Mangled or not.
bool is_named_like_builtin(LLVMValueRef function);
// Whether it declares one of OpenCL's functions of images, which the table lacks.
bool is_image_builtin(LLVMValueRef function);
// Whether it declares a builtin that needs the Kernel capability or OpenCL's instruction set.
bool is_kernel_builtin(LLVMValueRef function);
// Whether it has a builtin's name, and a body or a parameter of the program's own type.
bool is_own_overload(LLVMValueRef function);
// Why the function or a call of it is not the builtin that it is named for, or NULL.
const char *builtin_misuse(LLVMValueRef function, unsigned size_bits);
