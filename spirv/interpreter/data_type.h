// Types as the interpreter needs them: a value is a flat list of lanes, and memory is bytes.
#pragma once

#include "spirv/interpreter/invocation.h"

typedef struct Definition Definition;
typedef struct Machine Machine;

// Those before DATA_VECTOR take one lane.
typedef enum {
    DATA_VOID,
    DATA_BOOL,
    DATA_INT,
    DATA_FLOAT,
    DATA_POINTER,
    DATA_IMAGE,   // with or without a sampler
    DATA_SAMPLER, // or an acceleration structure
    DATA_VECTOR,
    DATA_MATRIX,
    DATA_ARRAY,
    DATA_STRUCT,
} DataKind;

// Decorations that limit what may be done with a value or with memory.
enum { QUALIFIER_RELAXED = 1, QUALIFIER_NON_WRITABLE = 2, QUALIFIER_NON_READABLE = 4 };

// No value has more lanes, though memory may.
enum { LANES_MAX = 16384 };

typedef struct DataType DataType;

typedef struct {
    const DataType *type;
    uint32_t offset, first_lane;
    unsigned qualifiers;
} DataMember;

struct DataType {
    DataKind kind;
    const Definition *definition;
    const DataType *scalar; // the component of a vector or matrix, and otherwise the type itself
    uint32_t width;         // of `scalar` in bits: always 8, 16, 32 or 64
    bool is_signed;
    bool has_boolean;    // at any depth
    uint32_t lane_count; // at least 1, even for an empty struct; it stops counting past LANES_MAX
    uint32_t size, alignment, depth;

    uint32_t count;          // of a composite's members
    const DataType *element; // of a vector, matrix or array
    uint32_t stride;
    const DataMember *members; // of a struct

    uint32_t storage; // of a pointer
    const Definition *pointee;
};

// The type that `definition` declares, laid out as OpenCL would.
const DataType *data_type_define(Machine *machine, const Definition *definition);
// The same type, laid out as its decorations say.
const DataType *data_type_laid_out(Machine *machine, const DataType *type);

static inline bool data_type_is_composite(const DataType *type) {
    return type->kind >= DATA_VECTOR;
}

// Whether it is a Boolean, an integer or a float.
static inline bool data_type_is_number(const DataType *type) {
    return type->kind >= DATA_BOOL && type->kind <= DATA_FLOAT;
}

// `index` must be below the type's count.
static inline DataMember data_type_member(const DataType *type, uint32_t index) {
    return type->members ? type->members[index]
                         : (DataMember){type->element, index * type->stride,
                                        index * type->element->lane_count, 0};
}

NumberKind data_type_number_kind(const DataType *scalar);

// Visits each part of `whole` that takes one lane. Offsets, lanes and qualifiers add up.
typedef void (*DataVisitor)(void *context, const DataMember *part);
void data_walk(const DataMember *whole, DataVisitor visit, void *context);
