// Makes and inspects LLVM types.
#pragma once

#include "mutators/llvm/edit.h"

// These look through vectors.
bool type_is_integer(LLVMTypeRef type);
bool type_is_float(LLVMTypeRef type);
bool type_is_pointer(LLVMTypeRef type);
LLVMTypeRef type_scalar(LLVMTypeRef type);

// An image, a buffer or the like: a target extension type.
bool type_is_handle(LLVMTypeRef type);
// NULL unless it is a typed pointer.
LLVMTypeRef type_pointee(LLVMTypeRef type);
// 0 unless it is a vector of fixed length.
unsigned type_lanes(LLVMTypeRef type);
// `scalar` itself if `lanes` is 0.
LLVMTypeRef type_with_lanes(LLVMTypeRef scalar, unsigned lanes);
// 0 unless it is made of integers or floats.
unsigned type_bits(LLVMTypeRef type);
// Of an array or a struct; 0 for any other type.
unsigned type_member_count(LLVMTypeRef type);
LLVMTypeRef type_member(LLVMTypeRef type, unsigned index);
LLVMTypeRef type_integer(const IrEdit *edit, unsigned width);
// OpenCL's size_t.
LLVMTypeRef type_size(const IrEdit *edit);
// They came with LLVM 16.
bool has_target_types(void);
// NULL if this LLVM has none. `element` may be NULL.
LLVMTypeRef type_of_target(const IrEdit *edit, const char *name, LLVMTypeRef element,
                           unsigned *numbers, unsigned count);

unsigned random_vector_length(IrEdit *edit);
// Often 0.
unsigned random_lanes(IrEdit *edit);
LLVMTypeRef random_integer_type(IrEdit *edit);
LLVMTypeRef random_float_type(IrEdit *edit);
// An integer or a float, or in a kernel now and then a pointer.
LLVMTypeRef random_scalar_type(IrEdit *edit);
LLVMTypeRef random_aggregate_type(IrEdit *edit);
// Any sized type.
LLVMTypeRef random_type(IrEdit *edit);
LLVMTypeRef random_function_type(IrEdit *edit);
