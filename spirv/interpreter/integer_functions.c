// Extended instructions on integers, lane by lane.
#include "base/memory.h"
#include "spirv/interpreter/extended.h"
#include "spirv/interpreter/integers.h"

typedef struct {
    IntegerFunction function;
    size_t operand_count;
    ExtendedNames on_signed, on_unsigned;
} IntegerRow;

static bool is_signed(const IntegerLanes *in) {
    return *(const bool *)in->context;
}

static SignedWide operand(const IntegerLanes *in, size_t index) {
    return is_signed(in) ? (SignedWide)in->values[index] : in->bits[index];
}

static SignedWide lesser(SignedWide left, SignedWide right) {
    return left < right ? left : right;
}

static SignedWide greater(SignedWide left, SignedWide right) {
    return left > right ? left : right;
}

static Wide full_product(const IntegerLanes *in) {
    return (Wide)operand(in, 0) * (Wide)operand(in, 1);
}

static uint64_t absolute(IntegerLanes *in) {
    bool may_wrap = in->doubt != VALUE_EXACT || in->bits[0] == width_sign(in->width);
    if (is_signed(in) && may_wrap && integer_promises(in, SpvDecorationNoSignedWrap))
        return integer_risk(in, FORBIDDEN_WRAP);
    return (uint64_t)greater(operand(in, 0), -operand(in, 0));
}

static uint64_t absolute_difference(IntegerLanes *in) {
    return (uint64_t)greater(operand(in, 0) - operand(in, 1), operand(in, 1) - operand(in, 0));
}

static uint64_t sign(IntegerLanes *in) {
    return (uint64_t)greater(lesser(operand(in, 0), 1), -1);
}

static uint64_t minimum(IntegerLanes *in) {
    return (uint64_t)lesser(operand(in, 0), operand(in, 1));
}

static uint64_t maximum(IntegerLanes *in) {
    return (uint64_t)greater(operand(in, 0), operand(in, 1));
}

static uint64_t clamp(IntegerLanes *in) {
    if (operand(in, 1) > operand(in, 2) && in->doubt == VALUE_EXACT)
        return integer_undefined(in);
    return (uint64_t)lesser(greater(operand(in, 0), operand(in, 1)), operand(in, 2));
}

static uint64_t minimum_of_three(IntegerLanes *in) {
    return (uint64_t)lesser(lesser(operand(in, 0), operand(in, 1)), operand(in, 2));
}

static uint64_t maximum_of_three(IntegerLanes *in) {
    return (uint64_t)greater(greater(operand(in, 0), operand(in, 1)), operand(in, 2));
}

static uint64_t median(IntegerLanes *in) {
    return in->bits[0] ^ in->bits[1] ^ in->bits[2] ^ minimum_of_three(in) ^ maximum_of_three(in);
}

static uint64_t lowest_bit(IntegerLanes *in) {
    return in->bits[0] ? (uint64_t)__builtin_ctzll(in->bits[0]) : UINT64_MAX;
}

// Of a negative number, the highest bit that is 0.
static uint64_t highest_bit(IntegerLanes *in) {
    uint64_t bits = operand(in, 0) < 0 ? ~(uint64_t)in->values[0] : in->bits[0];
    return bits ? 63 - (uint64_t)__builtin_clzll(bits) : UINT64_MAX;
}

static uint64_t leading_zeros(IntegerLanes *in) {
    return in->width - 1 - highest_bit(in);
}

static uint64_t trailing_zeros(IntegerLanes *in) {
    return in->bits[0] ? lowest_bit(in) : in->width;
}

static uint64_t population(IntegerLanes *in) {
    return (uint64_t)__builtin_popcountll(in->bits[0]);
}

static uint64_t saturated_sum(IntegerLanes *in) {
    return integer_saturate(operand(in, 0) + operand(in, 1), in->width, is_signed(in));
}

static uint64_t saturated_difference(IntegerLanes *in) {
    return integer_saturate(operand(in, 0) - operand(in, 1), in->width, is_signed(in));
}

static uint64_t half_sum(IntegerLanes *in) {
    return (uint64_t)((operand(in, 0) + operand(in, 1)) >> 1);
}

static uint64_t rounded_half_sum(IntegerLanes *in) {
    return (uint64_t)((operand(in, 0) + operand(in, 1) + 1) >> 1);
}

static uint64_t high_product(IntegerLanes *in) {
    return (uint64_t)(full_product(in) >> in->width);
}

static uint64_t high_product_sum(IntegerLanes *in) {
    return high_product(in) + in->bits[2];
}

static uint64_t saturated_product_sum(IntegerLanes *in) {
    SignedWide value = (SignedWide)(full_product(in) + (Wide)operand(in, 2));
    // An unsigned result that looks negative has its 128th bit set.
    return !is_signed(in) && value < 0 ? UINT64_MAX
                                       : integer_saturate(value, in->width, is_signed(in));
}

// Beyond 24 bits the result is the implementation's choice.
static uint64_t short_product(IntegerLanes *in) {
    for (size_t i = 0; i < 2; i++)
        if (integer_saturate(operand(in, i), 24, is_signed(in)) != (uint64_t)operand(in, i))
            in->doubt = least_certain(in->doubt, VALUE_INEXACT);
    return (uint64_t)full_product(in);
}

static uint64_t short_product_sum(IntegerLanes *in) {
    return short_product(in) + in->bits[2];
}

static uint64_t rotation(IntegerLanes *in) {
    Wide shifted = (Wide)in->bits[0] << in->bits[1] % in->width;
    return (uint64_t)(shifted | shifted >> in->width);
}

static uint64_t concatenation(IntegerLanes *in) {
    return (uint64_t)((Wide)in->bits[0] << in->width | in->bits[1]);
}

static const IntegerRow ROWS[] = {
    {absolute, 1, NAMES(GLSL(SAbs), OPENCL(SAbs)), NAMES(OPENCL(UAbs))},
    {sign, 1, NAMES(GLSL(SSign)), NAMES(0)},
    {minimum, 2, NAMES(GLSL(SMin), OPENCL(SMin)), NAMES(GLSL(UMin), OPENCL(UMin))},
    {maximum, 2, NAMES(GLSL(SMax), OPENCL(SMax)), NAMES(GLSL(UMax), OPENCL(UMax))},
    {clamp, 3, NAMES(GLSL(SClamp), OPENCL(SClamp)), NAMES(GLSL(UClamp), OPENCL(UClamp))},
    {minimum_of_three, 3, NAMES(TRINARY(SMin3)), NAMES(TRINARY(UMin3))},
    {maximum_of_three, 3, NAMES(TRINARY(SMax3)), NAMES(TRINARY(UMax3))},
    {median, 3, NAMES(TRINARY(SMid3)), NAMES(TRINARY(UMid3))},
    {lowest_bit, 1, NAMES(0), NAMES(GLSL(FindILsb))},
    {highest_bit, 1, NAMES(GLSL(FindSMsb)), NAMES(GLSL(FindUMsb))},
    {leading_zeros, 1, NAMES(0), NAMES(OPENCL(Clz))},
    {trailing_zeros, 1, NAMES(0), NAMES(OPENCL(Ctz))},
    {population, 1, NAMES(0), NAMES(OPENCL(Popcount))},
    {absolute_difference, 2, NAMES(OPENCL(SAbs_diff)), NAMES(OPENCL(UAbs_diff))},
    {saturated_sum, 2, NAMES(OPENCL(SAdd_sat)), NAMES(OPENCL(UAdd_sat))},
    {saturated_difference, 2, NAMES(OPENCL(SSub_sat)), NAMES(OPENCL(USub_sat))},
    {half_sum, 2, NAMES(OPENCL(SHadd)), NAMES(OPENCL(UHadd))},
    {rounded_half_sum, 2, NAMES(OPENCL(SRhadd)), NAMES(OPENCL(URhadd))},
    {high_product, 2, NAMES(OPENCL(SMul_hi)), NAMES(OPENCL(UMul_hi))},
    {high_product_sum, 3, NAMES(OPENCL(SMad_hi)), NAMES(OPENCL(UMad_hi))},
    {saturated_product_sum, 3, NAMES(OPENCL(SMad_sat)), NAMES(OPENCL(UMad_sat))},
    {short_product, 2, NAMES(OPENCL(SMul24)), NAMES(OPENCL(UMul24))},
    {short_product_sum, 3, NAMES(OPENCL(SMad24)), NAMES(OPENCL(UMad24))},
    {rotation, 2, NAMES(0), NAMES(OPENCL(Rotate))},
    {concatenation, 2, NAMES(OPENCL(S_Upsample)), NAMES(OPENCL(U_Upsample))},
};

bool execute_integer_function(Machine *machine, SetKind set) {
    uint64_t instruction = EXTENDED(set, machine->opcode);
    for (const IntegerRow *row = ROWS; row < ROWS + COUNT_OF(ROWS); row++) {
        bool takes_signed = extended_is_among(&row->on_signed, instruction);
        if (takes_signed || extended_is_among(&row->on_unsigned, instruction)) {
            integer_map(machine, row->operand_count, row->function, &takes_signed);
            return true;
        }
    }
    return false;
}
