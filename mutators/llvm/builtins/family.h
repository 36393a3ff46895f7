// The notation of the tables of builtins and intrinsics.
//
// A signature is a list of words: the result, then the parameters. A word is made of these parts:
//   a mark    sret:  the hidden result     byval:  passed by value     atomic:  an atomic object
//             const:  must be a constant
//   a type    void, bool, size, bfloat, or a scalar of OpenCL
//             T, F, I  one type of the family's `scalars`: any, a float or an integer
//             X, G, J  likewise, one of its `others`
//             S, U, W  the signed and the unsigned integer as wide as T, and T at twice the width
//             pair, ndrange  a struct of two Tn, and OpenCL's ndrange_t
//             a handle, such as sampler: see handles.c
//   lanes     a number; n, one of the family's `lanes`; v, the same but never a scalar; m, another
//             length; c and d, those of the image's coordinate and gradient
//   a pointer * and the digits of its address spaces; without digits, those that can be written
// A word may instead name an operand that takes only certain values: see operands.c.
//
// Names are parted by spaces. In a name, {a,b} stands for each of a and b, <T> for the name of T,
// and <n> for n, or nothing if that is a scalar.
#pragma once

#include <stdbool.h>

// clang-format off
#define SCALAR_NAMES(X)                                                                            \
    X(CHAR) X(UCHAR) X(SHORT) X(USHORT) X(INT) X(UINT) X(LONG) X(ULONG) X(HALF) X(FLOAT) X(DOUBLE) \
    X(BFLOAT) X(BOOL) X(VOID)
#define IMAGE_NAMES(X)                                                                             \
    X(1D) X(1D_ARRAY) X(1D_BUFFER) X(2D) X(2D_ARRAY) X(3D) X(2D_DEPTH) X(2D_ARRAY_DEPTH)           \
    X(2D_MSAA) X(2D_ARRAY_MSAA) X(2D_MSAA_DEPTH) X(2D_ARRAY_MSAA_DEPTH)
// clang-format on

#define SCALAR_NUMBER(name) SCALAR_##name,
typedef enum { SCALAR_NAMES(SCALAR_NUMBER) SCALAR_COUNT } Scalar;
#define IMAGE_NUMBER(name) IMAGE_##name,
typedef enum { IMAGE_NAMES(IMAGE_NUMBER) IMAGE_COUNT } ImageKind;

// A set has a bit for each member.
#define SCALAR_BIT(name) TYPE_##name = 1 << SCALAR_##name,
#define IMAGE_BIT(name) IMAGES_##name = 1 << IMAGE_##name,
#define LANES(count) (1U << (count))
enum {
    SCALAR_NAMES(SCALAR_BIT) BYTES = TYPE_CHAR | TYPE_UCHAR,
    SHORTS = TYPE_SHORT | TYPE_USHORT,
    INTS = TYPE_INT | TYPE_UINT,
    LONGS = TYPE_LONG | TYPE_ULONG,
    WORDS = INTS | LONGS,
    INTEGERS = BYTES | SHORTS | WORDS,
    SIGNED = TYPE_CHAR | TYPE_SHORT | TYPE_INT | TYPE_LONG,
    UNSIGNED = INTEGERS & ~SIGNED,
    FLOATS = TYPE_HALF | TYPE_FLOAT | TYPE_DOUBLE,
    NUMBERS = INTEGERS | FLOATS,

    LANES_SCALAR = LANES(0),
    POINTS = LANES_SCALAR | LANES(2) | LANES(3) | LANES(4),
    POWERS_OF_TWO = LANES(2) | LANES(4) | LANES(8) | LANES(16),
    ANY_LANES = POINTS | POWERS_OF_TWO,

    IMAGE_NAMES(IMAGE_BIT) ANY_IMAGE = (1 << IMAGE_COUNT) - 1,
    IMAGES_SAMPLED = IMAGES_1D | IMAGES_1D_ARRAY | IMAGES_2D | IMAGES_2D_ARRAY | IMAGES_3D,
    IMAGES_OF_COLOUR = IMAGES_SAMPLED | IMAGES_1D_BUFFER,
    IMAGES_OF_DEPTH = IMAGES_2D_DEPTH | IMAGES_2D_ARRAY_DEPTH,
    IMAGES_MSAA = IMAGES_2D_MSAA | IMAGES_2D_ARRAY_MSAA,
    IMAGES_MSAA_DEPTH = IMAGES_2D_MSAA_DEPTH | IMAGES_2D_ARRAY_MSAA_DEPTH,
};

// A name that is in a table must be there with all of its overloads, or real code would pass for a
// misuse of it; or else one of its families is partial. A table ends with an empty family.
typedef struct {
    const char *signature;
    const char *names;
    // Each set is 0 if it has everything that OpenCL has, or for an intrinsic all that LLVM has.
    unsigned scalars;
    unsigned others;
    unsigned lanes;
    unsigned images; // 0 for IMAGES_2D
    bool is_unmangled;
    bool is_partial;
    bool is_in_vulkan;
    bool is_recent; // the tools of LLVM 15 and before cannot be given it
} Family;

extern const Family opencl_number_families[];
extern const Family opencl_group_families[];
extern const Family opencl_object_families[];
extern const Family motion_estimation_families[];
extern const Family spirv_core_families[];
extern const Family spirv_extension_families[];

// Their signatures list only the overloaded types, and each name follows "llvm.".
extern const Family intrinsic_families[];
extern const Family kernel_intrinsic_families[];
extern const Family shader_intrinsic_families[];
