// Extended instructions on floats, lane by lane.
#include "base/memory.h"
#include "spirv/interpreter/extended.h"
#include "spirv/interpreter/real.h"

#include <math.h>

static Real one(const Real *like) {
    return real_constant(1, like->width);
}

static Real absolute(const Real *in) {
    return real_derived(in[0], fabs(in->value));
}

static Real sign(const Real *in) {
    return real_derived(in[0], (in->value > 0) - (in->value < 0));
}

static Real rounded_down(const Real *in) {
    return real_derived(in[0], floor(in->value));
}

static Real rounded_up(const Real *in) {
    return real_derived(in[0], ceil(in->value));
}

static Real truncated(const Real *in) {
    return real_derived(in[0], trunc(in->value));
}

static Real rounded_to_even(const Real *in) {
    return real_derived(in[0], nearbyint(in->value));
}

static Real rounded_away(const Real *in) {
    return real_derived(in[0], round(in->value));
}

// A half goes whichever way the implementation likes.
static Real rounded_either_way(const Real *in) {
    bool is_half = fabs(in->value - trunc(in->value)) == 0.5;
    return real_doubted(rounded_to_even(in), is_half ? VALUE_INEXACT : VALUE_EXACT);
}

static Real fraction(const Real *in) {
    return real_subtract(in[0], rounded_down(in));
}

static Real minimum(const Real *in) {
    return real_minimum(in[0], in[1]);
}

static Real maximum(const Real *in) {
    return real_maximum(in[0], in[1]);
}

static Real clamp(const Real *in) {
    Real clamped = real_minimum(maximum(in), in[2]);
    bool is_undefined = in[1].value > in[2].value && clamped.certainty == VALUE_EXACT;
    return real_doubted(clamped, is_undefined ? VALUE_UNDEFINED : VALUE_EXACT);
}

static Real minimum_of_three(const Real *in) {
    return real_minimum(minimum(in), in[2]);
}

static Real maximum_of_three(const Real *in) {
    return real_maximum(maximum(in), in[2]);
}

static Real median(const Real *in) {
    return real_maximum(minimum(in), real_minimum(maximum(in), in[2]));
}

static Real mix(const Real *in) {
    return real_add(real_multiply(in[0], real_subtract(one(in), in[2])),
                    real_multiply(in[1], in[2]));
}

// OpenCL defines it only for a share from 0 to 1.
static Real bounded_mix(const Real *in) {
    return real_doubted(mix(in), in[2].value < 0 || in[2].value > 1 ? VALUE_INEXACT : VALUE_EXACT);
}

static Real step(const Real *in) {
    return real_chosen(real_constant(in[1].value >= in[0].value, in->width), in[0], in[1]);
}

static Real smooth_step(const Real *in) {
    double share = fmin(fmax((in[2].value - in[0].value) / (in[1].value - in[0].value), 0), 1);
    return real_approximate(minimum_of_three(in), share * share * (3 - 2 * share));
}

static Real product_sum(const Real *in) {
    return real_add(real_multiply(in[0], in[1]), in[2]);
}

static Real positive_difference(const Real *in) {
    return real_maximum(real_subtract(in[0], in[1]), real_constant(0, in->width));
}

static Real truncated_remainder(const Real *in) {
    return real_remainder(in[0], in[1], trunc);
}

static Real copied_sign(const Real *in) {
    Real result =
        real_doubted(real_derived(in[0], copysign(in[0].value, in[1].value)), in[1].certainty);
    return real_doubted(result, in[1].value == 0 ? VALUE_INEXACT : VALUE_EXACT);
}

static const struct {
    RealFunction function;
    size_t operand_count;
    ExtendedNames names;
} EXACT_ROWS[] = {
    {absolute, 1, NAMES(GLSL(FAbs), OPENCL(Fabs))},
    {sign, 1, NAMES(GLSL(FSign), OPENCL(Sign))},
    {rounded_down, 1, NAMES(GLSL(Floor), OPENCL(Floor))},
    {rounded_up, 1, NAMES(GLSL(Ceil), OPENCL(Ceil))},
    {truncated, 1, NAMES(GLSL(Trunc), OPENCL(Trunc))},
    {rounded_to_even, 1, NAMES(GLSL(RoundEven), OPENCL(Rint))},
    {rounded_away, 1, NAMES(OPENCL(Round))},
    {rounded_either_way, 1, NAMES(GLSL(Round))},
    {fraction, 1, NAMES(GLSL(Fract))},
    {minimum, 2, NAMES(GLSL(FMin), GLSL(NMin), OPENCL(Fmin), OPENCL(FMin_common))},
    {maximum, 2, NAMES(GLSL(FMax), GLSL(NMax), OPENCL(Fmax), OPENCL(FMax_common))},
    {clamp, 3, NAMES(GLSL(FClamp), GLSL(NClamp), OPENCL(FClamp))},
    {minimum_of_three, 3, NAMES(TRINARY(FMin3))},
    {maximum_of_three, 3, NAMES(TRINARY(FMax3))},
    {median, 3, NAMES(TRINARY(FMid3))},
    {mix, 3, NAMES(GLSL(FMix))},
    {step, 2, NAMES(GLSL(Step), OPENCL(Step))},
    {smooth_step, 3, NAMES(GLSL(SmoothStep), OPENCL(Smoothstep))},
    {product_sum, 3, NAMES(GLSL(Fma), OPENCL(Fma), OPENCL(Mad))},
    {positive_difference, 2, NAMES(OPENCL(Fdim))},
    {truncated_remainder, 2, NAMES(OPENCL(Fmod))},
    {copied_sign, 2, NAMES(OPENCL(Copysign))},
    {bounded_mix, 3, NAMES(OPENCL(Mix))},
};

static double inverse_root(double x) {
    return 1 / sqrt(x);
}

static double reciprocal(double x) {
    return 1 / x;
}

static double radians(double x) {
    return x * M_PI / 180;
}

static double degrees(double x) {
    return x * 180 / M_PI;
}

static double quotient(double x, double y) {
    return x / y;
}

// The specifications allow these some error, so their values are only for show.
static const struct {
    double (*unary)(double);
    double (*binary)(double, double);
    ExtendedNames names;
} INEXACT_ROWS[] = {
    {sin, NULL, NAMES(GLSL(Sin), OPENCL(Sin), OPENCL(Native_sin), OPENCL(Half_sin))},
    {cos, NULL, NAMES(GLSL(Cos), OPENCL(Cos), OPENCL(Native_cos), OPENCL(Half_cos))},
    {tan, NULL, NAMES(GLSL(Tan), OPENCL(Tan), OPENCL(Native_tan), OPENCL(Half_tan))},
    {asin, NULL, NAMES(GLSL(Asin), OPENCL(Asin))},
    {acos, NULL, NAMES(GLSL(Acos), OPENCL(Acos))},
    {atan, NULL, NAMES(GLSL(Atan), OPENCL(Atan))},
    {sinh, NULL, NAMES(GLSL(Sinh), OPENCL(Sinh))},
    {cosh, NULL, NAMES(GLSL(Cosh), OPENCL(Cosh))},
    {tanh, NULL, NAMES(GLSL(Tanh), OPENCL(Tanh))},
    {asinh, NULL, NAMES(GLSL(Asinh), OPENCL(Asinh))},
    {acosh, NULL, NAMES(GLSL(Acosh), OPENCL(Acosh))},
    {atanh, NULL, NAMES(GLSL(Atanh), OPENCL(Atanh))},
    {exp, NULL, NAMES(GLSL(Exp), OPENCL(Exp), OPENCL(Native_exp), OPENCL(Half_exp))},
    {exp2, NULL, NAMES(GLSL(Exp2), OPENCL(Exp2), OPENCL(Native_exp2), OPENCL(Half_exp2))},
    {exp10, NULL, NAMES(OPENCL(Exp10), OPENCL(Native_exp10), OPENCL(Half_exp10))},
    {expm1, NULL, NAMES(OPENCL(Expm1))},
    {log, NULL, NAMES(GLSL(Log), OPENCL(Log), OPENCL(Native_log), OPENCL(Half_log))},
    {log2, NULL, NAMES(GLSL(Log2), OPENCL(Log2), OPENCL(Native_log2), OPENCL(Half_log2))},
    {log10, NULL, NAMES(OPENCL(Log10), OPENCL(Native_log10), OPENCL(Half_log10))},
    {log1p, NULL, NAMES(OPENCL(Log1p))},
    {logb, NULL, NAMES(OPENCL(Logb))},
    {sqrt, NULL, NAMES(GLSL(Sqrt), OPENCL(Sqrt), OPENCL(Native_sqrt), OPENCL(Half_sqrt))},
    {inverse_root, NULL,
     NAMES(GLSL(InverseSqrt), OPENCL(Rsqrt), OPENCL(Native_rsqrt), OPENCL(Half_rsqrt))},
    {cbrt, NULL, NAMES(OPENCL(Cbrt))},
    {erf, NULL, NAMES(OPENCL(Erf))},
    {erfc, NULL, NAMES(OPENCL(Erfc))},
    {tgamma, NULL, NAMES(OPENCL(Tgamma))},
    {reciprocal, NULL, NAMES(OPENCL(Native_recip), OPENCL(Half_recip))},
    {radians, NULL, NAMES(GLSL(Radians), OPENCL(Radians))},
    {degrees, NULL, NAMES(GLSL(Degrees), OPENCL(Degrees))},
    {NULL, atan2, NAMES(GLSL(Atan2), OPENCL(Atan2))},
    {NULL, pow,
     NAMES(GLSL(Pow), OPENCL(Pow), OPENCL(Powr), OPENCL(Native_powr), OPENCL(Half_powr))},
    {NULL, hypot, NAMES(OPENCL(Hypot))},
    {NULL, remainder, NAMES(OPENCL(Remainder))},
    {NULL, quotient, NAMES(OPENCL(Native_divide), OPENCL(Half_divide))},
};

static void approximate(Machine *machine, double (*unary)(double),
                        double (*binary)(double, double)) {
    Datum first = machine_argument(machine, 0), last = machine_argument(machine, unary ? 0 : 1);
    Datum result = machine_result(machine);
    machine_charge(machine, result.type->lane_count);
    for (uint32_t i = 0; i < result.type->lane_count; i++) {
        Real x = real_at(first, i), y = real_at(last, i);
        result.lanes[i] = real_lane(real_approximate(
            real_doubted(x, y.certainty), unary ? unary(x.value) : binary(x.value, y.value)));
    }
}

bool execute_float_function(Machine *machine, SetKind set) {
    uint64_t instruction = EXTENDED(set, machine->opcode);
    for (size_t i = 0; i < COUNT_OF(EXACT_ROWS); i++) {
        if (extended_is_among(&EXACT_ROWS[i].names, instruction)) {
            real_map(machine, EXACT_ROWS[i].operand_count, EXACT_ROWS[i].function);
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(INEXACT_ROWS); i++) {
        if (extended_is_among(&INEXACT_ROWS[i].names, instruction)) {
            approximate(machine, INEXACT_ROWS[i].unary, INEXACT_ROWS[i].binary);
            return true;
        }
    }
    return false;
}
