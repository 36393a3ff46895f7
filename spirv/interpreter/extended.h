// Tables of the functions that GLSL.std.450, OpenCL.std and AMD's min3 set have in common.
#pragma once

#include "spirv/interpreter/prepared.h"

#include <spirv/unified1/AMD_shader_trinary_minmax.h>
#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/OpenCL.std.h>

// An instruction of any set, as one number for a table's row or a switch's case.
#define EXTENDED(set, number) ((uint64_t)(set) << 32 | (uint32_t)(number))
#define GLSL(name) EXTENDED(SET_GLSL, GLSLstd450##name)
#define OPENCL(name) EXTENDED(SET_OPENCL, OpenCLstd_##name)
#define TRINARY(name) EXTENDED(SET_TRINARY, AMD_shader_trinary_minmax##name##AMD)

// The instructions that a row stands for. The rest are 0.
typedef struct {
    uint64_t instructions[5];
} ExtendedNames;

#define NAMES(...)                                                                                 \
    {                                                                                              \
        { __VA_ARGS__ }                                                                            \
    }

static inline bool extended_is_among(const ExtendedNames *names, uint64_t instruction) {
    for (size_t i = 0; i < sizeof names->instructions / sizeof *names->instructions; i++)
        if (names->instructions[i] == instruction)
            return true;
    return false;
}
