// Float arithmetic that knows whether its result is the only legal one.
//
// Compilers may reassociate, distribute and contract, so it is not enough that each operation
// rounds nothing. A result carries bounds on all the terms that it was computed from: the sum of
// their sizes, and the most bits that any has after the point. If those fit the significand
// together, no order of evaluation can round, overflow or leave the normal range.
#pragma once

#include "spirv/interpreter/machine.h"

typedef struct {
    double value;
    double magnitude; // 0 for a value that no arithmetic led to
    unsigned fraction;
    Certainty certainty; // never VALUE_EITHER_ZERO: arithmetic ignores the sign of a zero
    uint32_t width;
} Real;

Real real_of_lane(Lane lane, const DataType *scalar);
Lane real_lane(Real real);

static inline Real real_at(Datum datum, size_t index) {
    return real_of_lane(datum_lane(datum, index), datum.type->scalar);
}

// `value`, computed exactly from `source`. It is inexact if the width cannot hold it.
Real real_derived(Real source, double value);
// `value`, which implementations compute to different precisions from `source`.
Real real_approximate(Real source, double value);
Real real_constant(double value, uint32_t width);
Real real_doubted(Real real, Certainty doubt);

Real real_negate(Real real);
Real real_add(Real left, Real right);
Real real_subtract(Real left, Real right);
Real real_multiply(Real left, Real right);
// Only a division by a power of two is exact.
Real real_divide(Real left, Real right);
// left - right * round(left / right)
Real real_remainder(Real left, Real right, double (*round)(double));
// How certain the outcome of comparing the two is.
Certainty real_order_doubt(Real left, Real right);
// `chosen`, as a comparison of `left` and `right` picked it.
Real real_chosen(Real chosen, Real left, Real right);
Real real_minimum(Real left, Real right);
Real real_maximum(Real left, Real right);

// The sum of `count` products. The lanes of each side start at `first` and lie `step` apart.
typedef struct {
    Datum datum;
    size_t first, step;
} RealSeries;
Real real_dot(Machine *machine, RealSeries left, RealSeries right, size_t count);

// Computes the current instruction from its first `count` arguments, lane by lane.
typedef Real (*RealFunction)(const Real *in);
void real_map(Machine *machine, size_t count, RealFunction function);
