// The core instructions on floats, vectors and matrices.
#include "spirv/interpreter/real.h"

#include <math.h>

static Real negation(const Real *in) {
    return real_negate(in[0]);
}

static Real sum(const Real *in) {
    return real_add(in[0], in[1]);
}

static Real difference(const Real *in) {
    return real_subtract(in[0], in[1]);
}

static Real product(const Real *in) {
    return real_multiply(in[0], in[1]);
}

static Real quotient(const Real *in) {
    return real_divide(in[0], in[1]);
}

static Real truncated_remainder(const Real *in) {
    return real_remainder(in[0], in[1], trunc);
}

static Real floored_remainder(const Real *in) {
    return real_remainder(in[0], in[1], floor);
}

static Real quantized(const Real *in) {
    Real half = real_constant(in->value, 16);
    bool is_flushed = in->value != 0 && fabs(in->value) < 0x1p-14;
    return real_doubted(real_derived(in[0], half.value),
                        is_flushed ? VALUE_INEXACT : half.certainty);
}

static bool holds(uint32_t opcode, double left, double right) {
    bool is_unordered = isunordered(left, right);
    switch (opcode) {
    case SpvOpIsNan:
    case SpvOpUnordered:
        return is_unordered;
    case SpvOpOrdered:
        return !is_unordered;
    case SpvOpIsInf:
        return isinf(left);
    case SpvOpIsFinite:
        return isfinite(left);
    case SpvOpIsNormal:
        return left != 0 && isfinite(left);
    case SpvOpSignBitSet:
        return signbit(left);
    case SpvOpLessOrGreater:
        return islessgreater(left, right);
    default: {
        // From OpFOrdEqual on they come in pairs, the ordered one first.
        const bool outcomes[] = {left == right,  left != right, (left < right),
                                 (left > right), left <= right, left >= right};
        uint32_t position = opcode - SpvOpFOrdEqual;
        return is_unordered ? position % 2 : outcomes[position / 2];
    }
    }
}

static void test(Machine *machine, size_t operand_count) {
    Datum first = machine_argument(machine, 0), last = machine_argument(machine, operand_count - 1);
    Datum result = machine_result(machine);
    for (uint32_t i = 0; i < result.type->lane_count; i++) {
        Real left = real_at(first, i), right = real_at(last, i);
        Lane lane = {.bits = holds(machine->opcode, left.value, right.value)};
        bool asks_zero = machine->opcode == SpvOpSignBitSet && left.value == 0;
        result.lanes[i] = lane_doubted(lane_doubted(lane, real_order_doubt(left, right)),
                                       asks_zero ? VALUE_INEXACT : VALUE_EXACT);
    }
}

// Every product is one of a matrix with `rows` rows by one with `inner` rows, column by column.
static void multiply_matrices(Machine *machine) {
    Datum left = machine_argument(machine, 0), right = machine_argument(machine, 1);
    Datum result = machine_result(machine);
    size_t rows = left.type->kind == DATA_MATRIX         ? left.type->element->lane_count
                  : machine->opcode == SpvOpOuterProduct ? left.type->lane_count
                                                         : 1;
    size_t inner = left.type->lane_count / rows;
    for (uint32_t i = 0; i < result.type->lane_count; i++)
        result.lanes[i] = real_lane(real_dot(machine, (RealSeries){left, i % rows, rows},
                                             (RealSeries){right, i / rows * inner, 1}, inner));
}

bool execute_float(Machine *machine) {
    switch (machine->opcode) {
    case SpvOpFNegate:
        real_map(machine, 1, negation);
        return true;
    case SpvOpFAdd:
        real_map(machine, 2, sum);
        return true;
    case SpvOpFSub:
        real_map(machine, 2, difference);
        return true;
    case SpvOpFMul:
    case SpvOpVectorTimesScalar:
    case SpvOpMatrixTimesScalar:
        real_map(machine, 2, product);
        return true;
    case SpvOpFDiv:
        real_map(machine, 2, quotient);
        return true;
    case SpvOpFRem:
        real_map(machine, 2, truncated_remainder);
        return true;
    case SpvOpFMod:
        real_map(machine, 2, floored_remainder);
        return true;
    case SpvOpQuantizeToF16:
        real_map(machine, 1, quantized);
        return true;
    case SpvOpVectorTimesMatrix ... SpvOpDot:
        multiply_matrices(machine);
        return true;
    case SpvOpIsNan ... SpvOpSignBitSet:
        test(machine, 1);
        return true;
    case SpvOpLessOrGreater ... SpvOpUnordered:
    case SpvOpFOrdEqual ... SpvOpFUnordGreaterThanEqual:
        test(machine, 2);
        return true;
    default:
        return false;
    }
}
