// Questions about types and constants. None recurses, so cyclic types are safe.
#pragma once

#include "spirv/module.h"

typedef enum { SCALAR_NONE, SCALAR_BOOL, SCALAR_INT, SCALAR_FLOAT } ScalarKind;

// A scalar or a vector of scalars. Any other type has the shape zero.
typedef struct {
    ScalarKind scalar;
    uint32_t width; // 0 for bool
    bool is_signed;
    uint32_t lanes; // 1 for a scalar
} Shape;

bool id_is(const Module *module, Id id, uint32_t opcode);
bool id_is_type(const Module *module, Id id);
// Specialization constants count; OpUndef does not.
bool id_is_constant(const Module *module, Id id);
// The type of the value `id`, or 0 for what is no value: a type, a label, a function.
Id value_type(const Module *module, Id id);
// The value of an integer OpConstant or OpConstantNull, zero-extended.
bool constant_integer(const Module *module, Id id, uint64_t *value);

Shape type_shape(const Module *module, Id type);
// Of a vector, matrix, array or struct; 0 if that is unknown, as for a runtime array.
uint32_t type_member_count(const Module *module, Id type);
// The type that one index selects, or 0. Only a struct's index is checked.
Id type_member(const Module *module, Id type, uint32_t index);
// Typed or untyped. `storage` may be NULL.
bool type_is_pointer(const Module *module, Id type, uint32_t *storage);
// 0 for anything but a typed pointer.
Id type_pointee(const Module *module, Id type);
// Whether it is made of nothing but bools, numbers and composites of known size.
// Large or cyclic types are not.
bool type_is_plain_data(const Module *module, Id type);
