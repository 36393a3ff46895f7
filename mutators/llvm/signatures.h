// The signatures of OpenCL builtins, SPIR-V builtins and LLVM intrinsics.
//
// Types are letters:
//   F, I  a float and an integer type of one shape, scalar or vector     f, e  their scalars
//   V, W, C  vectors of f, e and i1      D, E  vectors of f and e of any length
//   Q, R  four f and four e              B, N, M  i1, i32 and an integer as wide as f, in F's shape
//   i, l  i32 and i64      r  float      b  i1          v  void
//   P, p, q  pointers to F, f and e
#pragma once

#include "mutators/llvm/types.h"

typedef struct {
    const char *types;
    const char *names;
} Family;

extern const Family builtin_families[];
extern const size_t builtin_family_count;
extern const Family intrinsic_families[];
extern const size_t intrinsic_family_count;

// What the letters stand for in one signature.
typedef struct {
    LLVMTypeRef real;
    LLVMTypeRef integer;
    unsigned lanes;
    unsigned address_space;
    LLVMTypeRef pointee; // of the last pointer that was asked for
} Binding;

LLVMTypeRef bound_type(Binding *binding, char letter);

// Mangled or not.
bool is_named_like_builtin(LLVMValueRef function);
// Whether the function is named like a builtin, and has none of its signatures.
bool is_false_builtin(LLVMValueRef function);
