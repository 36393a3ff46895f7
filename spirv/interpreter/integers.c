// Arithmetic, bits and comparisons on integers and Booleans.
#include "spirv/interpreter/integers.h"

void integer_map(Machine *machine, size_t count, IntegerFunction function, const void *context) {
    Datum operands[INTEGER_OPERANDS_MAX];
    for (size_t i = 0; i < count; i++)
        operands[i] = machine_argument(machine, i);
    Datum result = machine_result(machine);
    IntegerLanes in = {machine, context, .width = operands[0].type->width};
    for (uint32_t index = 0; index < result.type->lane_count; index++) {
        in.doubt = VALUE_EXACT;
        for (size_t i = 0; i < count; i++) {
            Lane lane = datum_lane(operands[i], index);
            in.bits[i] = lane.bits;
            in.values[i] = sign_extend(lane.bits, operands[i].type->width);
            in.doubts[i] = lane_doubt(lane);
            in.doubt = least_certain(in.doubt, in.doubts[i]);
        }
        uint64_t bits = function(&in);
        result.lanes[index] = lane_of_bits(bits, result.type->width, in.doubt);
    }
}

uint64_t integer_risk(IntegerLanes *in, const char *detail) {
    machine_risk(in->machine, detail);
    return in->doubt == VALUE_INEXACT ? 0 : integer_undefined(in);
}

// The operation on operands that were extended to 128 bits, where it cannot wrap.
static Wide apply_wide(uint32_t opcode, Wide left, Wide right) {
    switch (opcode) {
    case SpvOpIAdd:
    case SpvOpIAddCarry:
        return left + right;
    case SpvOpISub:
    case SpvOpISubBorrow:
        return left - right;
    case SpvOpSNegate:
        return -left;
    case SpvOpShiftLeftLogical:
        return left << (unsigned)(right & 63);
    default:
        return left * right;
    }
}

static uint64_t wrapping(IntegerLanes *in) {
    uint32_t opcode = in->machine->opcode;
    Wide as_unsigned = apply_wide(opcode, in->bits[0], in->bits[1]);
    uint64_t bits = (uint64_t)as_unsigned & width_mask(in->width);
    if (!in->machine->result->decorations)
        return bits;
    Wide as_signed = apply_wide(opcode, (Wide)in->values[0], (Wide)in->values[1]);
    bool is_unknown = in->doubt != VALUE_EXACT;
    if ((integer_promises(in, SpvDecorationNoUnsignedWrap) &&
         (is_unknown || as_unsigned != bits)) ||
        (integer_promises(in, SpvDecorationNoSignedWrap) &&
         (is_unknown || as_signed != (Wide)sign_extend(bits, in->width))))
        return integer_risk(in, FORBIDDEN_WRAP);
    return bits;
}

static uint64_t shifted(IntegerLanes *in) {
    if (in->bits[1] >= in->width)
        return in->doubts[1] == VALUE_EXACT ? integer_undefined(in) : 0;
    switch (in->machine->opcode) {
    case SpvOpShiftLeftLogical:
        return wrapping(in);
    case SpvOpShiftRightLogical:
        return in->bits[0] >> in->bits[1];
    default:
        return (uint64_t)(in->values[0] >> in->bits[1]);
    }
}

static uint64_t divided(IntegerLanes *in) {
    uint32_t opcode = in->machine->opcode;
    int64_t left = in->values[0], right = in->values[1];
    if (in->doubts[1] != VALUE_EXACT || right == 0)
        return integer_risk(in, "a divisor may be zero");
    if (opcode == SpvOpUDiv || opcode == SpvOpUMod)
        return opcode == SpvOpUDiv ? in->bits[0] / in->bits[1] : in->bits[0] % in->bits[1];
    if (right == -1 &&
        (in->doubt != VALUE_EXACT || left == INT64_MIN || in->bits[0] == width_sign(in->width)))
        return integer_risk(in, "a signed division may overflow");
    if (opcode == SpvOpSDiv)
        return (uint64_t)(left / right);
    // GLSL, and Vulkan without maintenance8, leave these undefined.
    if (in->machine->options.is_portable && (left < 0 || right < 0))
        in->doubt = least_certain(in->doubt, VALUE_INEXACT);
    int64_t rest = left % right;
    bool takes_other_sign = opcode == SpvOpSMod && rest != 0 && (rest < 0) != (right < 0);
    return (uint64_t)(takes_other_sign ? rest + right : rest);
}

static uint64_t bit_field(IntegerLanes *in) {
    uint32_t opcode = in->machine->opcode;
    size_t first = opcode == SpvOpBitFieldInsert ? 2 : 1;
    uint64_t offset = in->bits[first], count = in->bits[first + 1];
    if (offset > in->width || count > in->width - offset)
        return in->doubt == VALUE_EXACT ? integer_undefined(in) : 0;
    if (count == 0)
        return opcode == SpvOpBitFieldInsert ? in->bits[0] : 0;
    uint64_t mask = width_mask((uint32_t)count), field = in->bits[0] >> offset & mask;
    if (opcode == SpvOpBitFieldInsert)
        return (in->bits[0] & ~(mask << offset)) | (in->bits[1] & mask) << offset;
    return opcode == SpvOpBitFieldSExtract ? (uint64_t)sign_extend(field, (uint32_t)count) : field;
}

static uint64_t unary(IntegerLanes *in) {
    switch (in->machine->opcode) {
    case SpvOpNot:
        return ~in->bits[0];
    case SpvOpLogicalNot:
        return !in->bits[0];
    case SpvOpBitCount:
        return (uint64_t)__builtin_popcountll(in->bits[0]);
    case SpvOpBitReverse:
        return __builtin_bitreverse64(in->bits[0]) >> (64 - in->width);
    default:
        return wrapping(in);
    }
}

static uint64_t binary(IntegerLanes *in) {
    uint64_t left = in->bits[0], right = in->bits[1];
    switch (in->machine->opcode) {
    case SpvOpBitwiseAnd:
    case SpvOpLogicalAnd:
        return left & right;
    case SpvOpBitwiseOr:
    case SpvOpLogicalOr:
        return left | right;
    case SpvOpBitwiseXor:
        return left ^ right;
    case SpvOpIEqual:
    case SpvOpLogicalEqual:
        return left == right;
    case SpvOpINotEqual:
    case SpvOpLogicalNotEqual:
        return left != right;
    case SpvOpUGreaterThan:
        return left > right;
    case SpvOpUGreaterThanEqual:
        return left >= right;
    case SpvOpULessThan:
        return left < right;
    case SpvOpULessThanEqual:
        return left <= right;
    case SpvOpSGreaterThan:
        return in->values[0] > in->values[1];
    case SpvOpSGreaterThanEqual:
        return in->values[0] >= in->values[1];
    case SpvOpSLessThan:
        return in->values[0] < in->values[1];
    default:
        return in->values[0] <= in->values[1];
    }
}

static Wide extended_lane(Datum datum, size_t index, bool is_signed) {
    return is_signed ? (Wide)datum_signed(datum, index) : datum_lane(datum, index).bits;
}

// The result is a struct of the low halves and the high ones.
static void extended_precision(Machine *machine) {
    Datum left = machine_argument(machine, 0), right = machine_argument(machine, 1);
    Datum result = machine_result(machine);
    uint32_t count = left.type->lane_count, width = left.type->width, opcode = machine->opcode;
    bool is_signed = opcode == SpvOpSMulExtended;
    machine_require(machine, result.type->lane_count == 2 * count);
    for (uint32_t i = 0; i < count; i++) {
        Wide whole = apply_wide(opcode, extended_lane(left, i, is_signed),
                                extended_lane(right, i, is_signed));
        uint64_t high = (uint64_t)(whole >> width);
        Certainty doubt =
            least_certain(lane_doubt(left.lanes[i]), lane_doubt(datum_lane(right, i)));
        result.lanes[i] = lane_of_bits((uint64_t)whole, width, doubt);
        result.lanes[count + i] =
            lane_of_bits(opcode == SpvOpISubBorrow ? high & 1 : high, width, doubt);
    }
}

static void any_or_all(Machine *machine) {
    Datum vector = machine_argument(machine, 0);
    bool wants_all = machine->opcode == SpvOpAll;
    Lane lane = {.bits = wants_all};
    machine_charge_items(machine, vector.type->lane_count);
    for (uint32_t i = 0; i < vector.type->lane_count; i++) {
        lane.bits =
            wants_all ? lane.bits && vector.lanes[i].bits : lane.bits || vector.lanes[i].bits;
        lane = lane_doubted(lane, lane_doubt(vector.lanes[i]));
    }
    datum_fill(machine_result(machine), lane);
}

// An operand that is no vector packs four bytes.
static Wide dot_factor(Datum datum, uint32_t index, bool is_signed) {
    if (datum.type->kind == DATA_VECTOR)
        return extended_lane(datum, index, is_signed);
    uint64_t byte = datum.lanes->bits >> 8 * (index % 4) & 0xff;
    return is_signed ? (Wide)sign_extend(byte, 8) : byte;
}

static void dot_product(Machine *machine) {
    Datum left = machine_argument(machine, 0), right = machine_argument(machine, 1);
    Datum result = machine_result(machine);
    Wide sum = 0;
    Certainty doubt = VALUE_EXACT;
    machine_charge_items(machine, left.type->lane_count);
    for (uint32_t i = 0; i < (left.type->kind == DATA_VECTOR ? left.type->count : 4); i++) {
        sum += dot_factor(left, i, machine->opcode != SpvOpUDot) *
               dot_factor(right, i, machine->opcode == SpvOpSDot);
        doubt = least_certain(doubt, least_certain(lane_doubt(datum_lane(left, i)),
                                                   lane_doubt(datum_lane(right, i))));
    }
    datum_fill(result, lane_of_bits((uint64_t)sum, result.type->width, doubt));
}

bool execute_integer(Machine *machine) {
    switch (machine->opcode) {
    case SpvOpIAdd:
    case SpvOpISub:
    case SpvOpIMul:
        integer_map(machine, 2, wrapping, NULL);
        return true;
    case SpvOpUDiv:
    case SpvOpSDiv:
    case SpvOpUMod:
    case SpvOpSRem:
    case SpvOpSMod:
        integer_map(machine, 2, divided, NULL);
        return true;
    case SpvOpShiftRightLogical ... SpvOpShiftLeftLogical:
        integer_map(machine, 2, shifted, NULL);
        return true;
    case SpvOpBitwiseOr ... SpvOpBitwiseAnd:
    case SpvOpLogicalEqual ... SpvOpLogicalAnd:
    case SpvOpIEqual ... SpvOpSLessThanEqual:
        integer_map(machine, 2, binary, NULL);
        return true;
    case SpvOpSNegate:
    case SpvOpNot:
    case SpvOpLogicalNot:
    case SpvOpBitCount:
    case SpvOpBitReverse:
        integer_map(machine, 1, unary, NULL);
        return true;
    case SpvOpBitFieldInsert ... SpvOpBitFieldUExtract:
        integer_map(machine, machine->opcode == SpvOpBitFieldInsert ? 4 : 3, bit_field, NULL);
        return true;
    case SpvOpIAddCarry ... SpvOpSMulExtended:
        extended_precision(machine);
        return true;
    case SpvOpAny:
    case SpvOpAll:
        any_or_all(machine);
        return true;
    case SpvOpSDot ... SpvOpSUDot:
        dot_product(machine);
        return true;
    default:
        return false;
    }
}
