#include "spirv/interpreter/real.h"

#include <math.h>

enum { REAL_OPERANDS_MAX = 3, FRACTION_MAX = UINT8_MAX };

// A double's has two to spare, since a lane keeps the magnitude as a float.
static int significand_bits(uint32_t width) {
    return width == 64 ? 51 : width == 32 ? 24 : 11;
}

Real real_of_lane(Lane lane, const DataType *scalar) {
    Certainty certainty = lane_settled(lane, scalar).certainty;
    return (Real){float_decode(lane.bits, scalar->width), lane.magnitude, lane.fraction,
                  certainty == VALUE_EITHER_ZERO ? VALUE_EXACT : certainty, scalar->width};
}

Lane real_lane(Real real) {
    return (Lane){float_encode(real.value, real.width), (float)real.magnitude,
                  (uint8_t)real.fraction, (uint8_t)real.certainty};
}

Real real_doubted(Real real, Certainty doubt) {
    real.certainty = least_certain(real.certainty, doubt);
    return real;
}

Real real_derived(Real source, double value) {
    source.value = float_decode(float_encode(value, source.width), source.width);
    return real_doubted(source,
                        source.value == value && isfinite(value) ? VALUE_EXACT : VALUE_INEXACT);
}

Real real_approximate(Real source, double value) {
    return real_doubted(real_derived(source, value), VALUE_INEXACT);
}

Real real_constant(double value, uint32_t width) {
    return real_derived((Real){.width = width}, value);
}

static double magnitude_of(Real real) {
    return fmax(fabs(real.value), real.magnitude);
}

static unsigned fraction_of(Real real) {
    if (real.value == 0 || !isfinite(real.value))
        return real.fraction;
    int exponent;
    uint64_t significand = (uint64_t)ldexp(fabs(frexp(real.value, &exponent)), 53);
    int own = 53 - __builtin_ctzll(significand) - exponent;
    return own > (int)real.fraction ? (unsigned)own : real.fraction;
}

static Real computed(Real left, Real right, double value, double magnitude, unsigned fraction) {
    bool fits = fraction < FRACTION_MAX &&
                ldexp(fmax(magnitude, 1), (int)fraction) < ldexp(1, significand_bits(left.width));
    Real bounds = {.magnitude = fits ? magnitude : 0,
                   .fraction = fits ? fraction : 0,
                   .certainty = least_certain(left.certainty, right.certainty),
                   .width = left.width};
    return fits ? real_derived(bounds, value) : real_approximate(bounds, value);
}

Real real_negate(Real real) {
    real.value = -real.value;
    return real;
}

Real real_add(Real left, Real right) {
    unsigned first = fraction_of(left), second = fraction_of(right);
    return computed(left, right, left.value + right.value, magnitude_of(left) + magnitude_of(right),
                    first > second ? first : second);
}

Real real_subtract(Real left, Real right) {
    return real_add(left, real_negate(right));
}

// A factor counts as at least 1, since the other factors may be multiplied first.
Real real_multiply(Real left, Real right) {
    return computed(left, right, left.value * right.value,
                    fmax(magnitude_of(left), 1) * fmax(magnitude_of(right), 1),
                    fraction_of(left) + fraction_of(right));
}

Real real_divide(Real left, Real right) {
    int exponent;
    if (fabs(frexp(right.value, &exponent)) != 0.5 || fraction_of(right) >= FRACTION_MAX ||
        magnitude_of(right) >= 0x1p64)
        return real_approximate(real_doubted(left, right.certainty), left.value / right.value);
    // What bounded the divisor's factors from below bounds their reciprocals from above.
    Real reciprocal = {1 / right.value, ldexp(1, (int)fraction_of(right)),
                       (unsigned)ceil(log2(fmax(magnitude_of(right), 1))), right.certainty,
                       right.width};
    return real_multiply(left, reciprocal);
}

Real real_remainder(Real left, Real right, double (*round)(double)) {
    Real quotient = real_divide(left, right);
    return real_subtract(left, real_multiply(right, real_derived(quotient, round(quotient.value))));
}

// A compiler may move a term to the other side, where it can swallow a small difference.
Certainty real_order_doubt(Real left, Real right) {
    Certainty doubt = least_certain(left.certainty, right.certainty);
    bool is_close = fabs(left.value - right.value) <=
                    ldexp(left.magnitude + right.magnitude, 2 - significand_bits(left.width));
    return is_close && left.value != right.value
               ? least_certain(doubt, real_subtract(left, right).certainty)
               : doubt;
}

Real real_chosen(Real chosen, Real left, Real right) {
    return real_doubted(chosen, real_order_doubt(left, right));
}

Real real_minimum(Real left, Real right) {
    return real_chosen(right.value < left.value ? right : left, left, right);
}

Real real_maximum(Real left, Real right) {
    return real_chosen(left.value < right.value ? right : left, left, right);
}

Real real_dot(Machine *machine, RealSeries left, RealSeries right, size_t count) {
    Real sum = real_constant(0, left.datum.type->width);
    machine_charge(machine, count);
    for (size_t i = 0; i < count; i++)
        sum = real_add(sum, real_multiply(real_at(left.datum, left.first + i * left.step),
                                          real_at(right.datum, right.first + i * right.step)));
    return sum;
}

void real_map(Machine *machine, size_t count, RealFunction function) {
    Datum operands[REAL_OPERANDS_MAX];
    for (size_t i = 0; i < count; i++)
        operands[i] = machine_argument(machine, i);
    Datum result = machine_result(machine);
    machine_charge(machine, result.type->lane_count);
    for (uint32_t index = 0; index < result.type->lane_count; index++) {
        Real in[REAL_OPERANDS_MAX];
        for (size_t i = 0; i < count; i++)
            in[i] = real_at(operands[i], index);
        result.lanes[index] = real_lane(function(in));
    }
}
