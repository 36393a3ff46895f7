#include "spirv/interpreter/conversions.h"

#include "spirv/interpreter/integers.h"
#include "spirv/interpreter/real.h"

#include <math.h>

enum { CAST_BYTES_MAX = 128 };

static bool has(Machine *machine, uint32_t decoration) {
    return decoration_find(machine, machine->result, NO_MEMBER, decoration);
}

static uint64_t resized(IntegerLanes *in) {
    uint32_t opcode = in->machine->opcode;
    bool from_signed = opcode == SpvOpSConvert || opcode == SpvOpSatConvertSToU;
    bool to_signed = opcode == SpvOpSConvert || opcode == SpvOpSatConvertUToS;
    SignedWide value = from_signed ? (SignedWide)in->values[0] : in->bits[0];
    return from_signed != to_signed || has(in->machine, SpvDecorationSaturatedConversion)
               ? integer_saturate(value, in->machine->result->value.type->width, to_signed)
               : (uint64_t)value;
}

static Lane to_integer(Machine *machine, Real real, uint32_t width) {
    static double (*const roundings[])(double) = {nearbyint, trunc, ceil, floor};
    bool is_signed = machine->opcode == SpvOpConvertFToS;
    uint32_t mode =
        decoration_value(machine, machine->result, NO_MEMBER, SpvDecorationFPRoundingMode);
    double whole = mode <= SpvFPRoundingModeRTN ? roundings[mode](real.value) : trunc(real.value);
    SignedWide value = isnan(whole) ? 0 : (SignedWide)fmax(fmin(whole, 0x1p65), -0x1p65);
    uint64_t bits = integer_saturate(value, width, is_signed);
    // GLSL leaves every negative float undefined as an unsigned integer, even one above -1.
    bool fits =
        (is_signed ? (SignedWide)(int64_t)bits : bits) == value && (is_signed || real.value >= 0);
    bool is_undefined =
        !fits && real.certainty == VALUE_EXACT && !has(machine, SpvDecorationSaturatedConversion);
    return lane_of_bits(bits, width, is_undefined ? VALUE_UNDEFINED : real.certainty);
}

// The direction of rounding is the implementation's, so only what fits is exact.
static Lane to_float(Lane lane, uint32_t from_width, bool is_signed, uint32_t width) {
    SignedWide value = is_signed ? (SignedWide)sign_extend(lane.bits, from_width) : lane.bits;
    double rounded = (double)value;
    Real real = real_doubted(real_constant(rounded, width), lane_doubt(lane));
    return real_lane(
        real_doubted(real, (SignedWide)rounded == value ? VALUE_EXACT : VALUE_INEXACT));
}

Lane conversion_resize_float(Lane lane, const DataType *scalar, uint32_t width) {
    Real real = real_of_lane(lane, scalar);
    real.width = width;
    return real_lane(real_derived(real, real.value));
}

static void convert(Machine *machine) {
    Datum source = machine_argument(machine, 0), result = machine_result(machine);
    uint32_t width = result.type->width, opcode = machine->opcode;
    for (uint32_t i = 0; i < result.type->lane_count; i++) {
        Lane lane = datum_lane(source, i);
        if (opcode == SpvOpFConvert)
            result.lanes[i] = conversion_resize_float(lane, source.type->scalar, width);
        else if (opcode == SpvOpConvertFToU || opcode == SpvOpConvertFToS)
            result.lanes[i] = to_integer(machine, real_at(source, i), width);
        else
            result.lanes[i] = to_float(lane, source.type->width, opcode == SpvOpConvertSToF, width);
    }
}

void conversion_reinterpret(Machine *machine, Datum target, Datum source) {
    const DataType *from = source.type->scalar, *to = target.type->scalar;
    uint32_t size = source.type->lane_count * (from->width / 8);
    machine_require(machine, size == target.type->lane_count * (to->width / 8));
    if (size > CAST_BYTES_MAX)
        machine_stop(machine, CAUSE_UNSUPPORTED, "a long vector");
    Cell cells[CAST_BYTES_MAX];
    for (uint32_t i = 0; i < source.type->lane_count; i++)
        lane_to_cells(source.lanes[i], from, &cells[i * (from->width / 8)]);
    for (uint32_t i = 0; i < target.type->lane_count; i++)
        target.lanes[i] = lane_from_cells(&cells[i * (to->width / 8)], to);
}

bool execute_conversion(Machine *machine) {
    switch (machine->opcode) {
    case SpvOpUConvert:
    case SpvOpSConvert:
    case SpvOpSatConvertSToU:
    case SpvOpSatConvertUToS:
        integer_map(machine, 1, resized, NULL);
        return true;
    case SpvOpConvertFToU ... SpvOpConvertUToF:
    case SpvOpFConvert:
        convert(machine);
        return true;
    case SpvOpBitcast:
        conversion_reinterpret(machine, machine_result(machine), machine_argument(machine, 0));
        return true;
    // Where an object lies is the implementation's choice.
    case SpvOpConvertPtrToU:
    case SpvOpConvertUToPtr:
        datum_fill(machine_result(machine), INEXACT_LANE);
        return true;
    default:
        return false;
    }
}
