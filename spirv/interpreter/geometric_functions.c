// Extended instructions that mix the lanes of vectors and matrices.
#include "spirv/interpreter/extended.h"
#include "spirv/interpreter/real.h"

#include <math.h>

enum { MATRIX_SIZE_MAX = 4 };

static Real dot(Machine *machine, Datum left, Datum right) {
    return real_dot(machine, (RealSeries){left, 0, 1}, (RealSeries){right, 0, 1},
                    left.type->lane_count);
}

static Real root(Real square) {
    return real_approximate(square, sqrt(square.value));
}

static Real length(Machine *machine, uint32_t lane) {
    (void)lane;
    Datum vector = machine_argument(machine, 0);
    return root(dot(machine, vector, vector));
}

static Real distance(Machine *machine, uint32_t lane) {
    (void)lane;
    Datum left = machine_argument(machine, 0), right = machine_argument(machine, 1);
    Real square = real_constant(0, left.type->width);
    machine_charge(machine, left.type->lane_count);
    for (uint32_t i = 0; i < left.type->lane_count; i++) {
        Real gap = real_subtract(real_at(left, i), real_at(right, i));
        square = real_add(square, real_multiply(gap, gap));
    }
    return root(square);
}

static Real normalized(Machine *machine, uint32_t lane) {
    return real_divide(real_at(machine_argument(machine, 0), lane), length(machine, lane));
}

static Real cross(Machine *machine, uint32_t lane) {
    Datum left = machine_argument(machine, 0), right = machine_argument(machine, 1);
    uint32_t next = (lane + 1) % 3, last = (lane + 2) % 3;
    return lane >= 3 ? real_constant(0, left.type->width)
                     : real_subtract(real_multiply(real_at(left, next), real_at(right, last)),
                                     real_multiply(real_at(left, last), real_at(right, next)));
}

static Real facing(Machine *machine, uint32_t lane) {
    Real normal = real_at(machine_argument(machine, 0), lane);
    Real side = dot(machine, machine_argument(machine, 1), machine_argument(machine, 2));
    return real_doubted(side.value < 0 ? normal : real_negate(normal), side.certainty);
}

static Real reflected(Machine *machine, uint32_t lane) {
    Datum incident = machine_argument(machine, 0), normal = machine_argument(machine, 1);
    Real along = real_multiply(dot(machine, normal, incident), real_at(normal, lane));
    return real_subtract(real_at(incident, lane), real_add(along, along));
}

static Real refracted(Machine *machine, uint32_t lane) {
    Datum incident = machine_argument(machine, 0), normal = machine_argument(machine, 1);
    Real cosine = dot(machine, normal, incident), ratio = real_at(machine_argument(machine, 2), 0);
    double square = 1 - ratio.value * ratio.value * (1 - cosine.value * cosine.value);
    double value = ratio.value * real_at(incident, lane).value -
                   (ratio.value * cosine.value + sqrt(square)) * real_at(normal, lane).value;
    return real_approximate(real_doubted(cosine, ratio.certainty), square < 0 ? 0 : value);
}

// Of the matrix without the columns and rows in the two masks.
static Real minor_of(Datum matrix, unsigned columns_out, unsigned rows_out) {
    uint32_t size = matrix.type->count, column = (uint32_t)__builtin_ctz(~columns_out);
    Real sum = real_constant(column >= size, matrix.type->width);
    bool subtracts = false;
    for (uint32_t row = 0; column < size && row < size; row++) {
        if (rows_out >> row & 1)
            continue;
        Real term =
            real_multiply(real_at(matrix, column * size + row),
                          minor_of(matrix, columns_out | 1U << column, rows_out | 1U << row));
        sum = subtracts ? real_subtract(sum, term) : real_add(sum, term);
        subtracts = !subtracts;
    }
    return sum;
}

// Vulkan sets no precision for a determinant or an inverse.
static Real determinant(Machine *machine, uint32_t lane) {
    (void)lane;
    Datum matrix = machine_argument(machine, 0);
    machine_require(machine,
                    matrix.type->kind == DATA_MATRIX && matrix.type->count <= MATRIX_SIZE_MAX);
    machine_charge(machine, 4 * matrix.type->lane_count);
    return real_doubted(minor_of(matrix, 0, 0), VALUE_INEXACT);
}

static Real inverse(Machine *machine, uint32_t lane) {
    Real whole = determinant(machine, lane);
    Datum matrix = machine_argument(machine, 0);
    uint32_t size = matrix.type->count, column = lane / size % size, row = lane % size;
    Real cofactor = minor_of(matrix, 1U << row, 1U << column);
    return real_divide((row + column) % 2 ? real_negate(cofactor) : cofactor, whole);
}

typedef Real (*LaneOfResult)(Machine *machine, uint32_t lane);

static LaneOfResult function_for(uint64_t instruction) {
    switch (instruction) {
    case GLSL(Length):
    case OPENCL(Length):
    case OPENCL(Fast_length):
        return length;
    case GLSL(Distance):
    case OPENCL(Distance):
    case OPENCL(Fast_distance):
        return distance;
    case GLSL(Normalize):
    case OPENCL(Normalize):
    case OPENCL(Fast_normalize):
        return normalized;
    case GLSL(Cross):
    case OPENCL(Cross):
        return cross;
    case GLSL(FaceForward):
        return facing;
    case GLSL(Reflect):
        return reflected;
    case GLSL(Refract):
        return refracted;
    case GLSL(Determinant):
        return determinant;
    case GLSL(MatrixInverse):
        return inverse;
    default:
        return NULL;
    }
}

bool execute_geometric_function(Machine *machine, SetKind set) {
    LaneOfResult function = function_for(EXTENDED(set, machine->opcode));
    if (!function)
        return false;
    Datum result = machine_result(machine);
    for (uint32_t i = 0; i < result.type->lane_count; i++)
        result.lanes[i] = real_lane(function(machine, i));
    return true;
}
