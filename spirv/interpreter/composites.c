// Instructions that only move lanes.
#include "spirv/interpreter/machine.h"

static void construct(Machine *machine) {
    Datum result = machine_result(machine);
    uint32_t filled = 0;
    for (size_t i = 0; i < machine->arguments.count; i++) {
        Datum part = machine_argument(machine, i);
        machine_require(machine, part.type->lane_count <= result.type->lane_count - filled);
        machine_copy(machine, (Datum){part.type, result.lanes + filled}, part);
        filled += part.type->lane_count;
    }
    machine_require(machine, filled == result.type->lane_count || result.type->count == 0);
}

// The part that the literal indexes from `first` on select.
static Datum select_part(Machine *machine, Datum whole, size_t first) {
    for (size_t i = first; i < machine->arguments.count; i++) {
        uint32_t index = machine_literal(machine, i);
        machine_require(machine, index < whole.type->count);
        DataMember member = data_type_member(whole.type, index);
        whole = (Datum){member.type, whole.lanes + member.first_lane};
    }
    return whole;
}

static void shuffle(Machine *machine) {
    Datum left = machine_argument(machine, 0), right = machine_argument(machine, 1);
    Datum result = machine_result(machine);
    uint32_t left_count = left.type->lane_count;
    for (uint32_t i = 0; i < result.type->lane_count; i++) {
        uint32_t index = machine_literal(machine, 2 + i);
        result.lanes[i] = index == UINT32_MAX  ? UNDEFINED_LANE
                          : index < left_count ? left.lanes[index]
                                               : datum_lane(right, index - left_count);
    }
}

static void access_dynamically(Machine *machine, bool inserts) {
    Datum vector = machine_argument(machine, 0), result = machine_result(machine);
    Lane index = *machine_argument(machine, inserts ? 2 : 1).lanes;
    if (index.certainty != VALUE_EXACT || index.bits >= vector.type->lane_count) {
        Lane lane = machine_risk(machine, "a vector's index may be out of bounds");
        datum_fill(result, lane_doubt(index) == VALUE_INEXACT ? INEXACT_LANE : lane);
    } else if (inserts) {
        machine_copy(machine, result, vector);
        result.lanes[index.bits] = *machine_argument(machine, 1).lanes;
    } else {
        datum_fill(result, vector.lanes[index.bits]);
    }
}

static void select_lanes(Machine *machine) {
    Datum test = machine_argument(machine, 0), result = machine_result(machine);
    Datum if_true = machine_argument(machine, 1), if_false = machine_argument(machine, 2);
    for (uint32_t i = 0; i < result.type->lane_count; i++) {
        Lane holds = datum_lane(test, i);
        result.lanes[i] =
            lane_doubted(datum_lane(holds.bits ? if_true : if_false, i), lane_doubt(holds));
    }
}

static void transpose(Machine *machine) {
    Datum matrix = machine_argument(machine, 0), result = machine_result(machine);
    machine_require(machine, result.type->kind == DATA_MATRIX);
    uint32_t columns = result.type->count, rows = result.type->element->count;
    for (uint32_t i = 0; i < result.type->lane_count; i++)
        result.lanes[i] = datum_lane(matrix, (size_t)(i % rows) * columns + i / rows);
}

bool execute_composite(Machine *machine) {
    switch (machine->opcode) {
    case SpvOpCompositeConstruct:
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
        construct(machine);
        return true;
    case SpvOpCompositeExtract:
        machine_copy(machine, machine_result(machine),
                     select_part(machine, machine_argument(machine, 0), 1));
        return true;
    case SpvOpCompositeInsert: {
        Datum result = machine_result(machine);
        machine_copy(machine, result, machine_argument(machine, 1));
        machine_copy(machine, select_part(machine, result, 2), machine_argument(machine, 0));
        return true;
    }
    case SpvOpCopyObject:
    case SpvOpCopyLogical:
    case SpvOpExpectKHR:
    case SpvOpPtrCastToGeneric:
    case SpvOpGenericCastToPtr:
        machine_copy(machine, machine_result(machine), machine_argument(machine, 0));
        return true;
    case SpvOpVectorShuffle:
        shuffle(machine);
        return true;
    case SpvOpVectorExtractDynamic:
    case SpvOpVectorInsertDynamic:
        access_dynamically(machine, machine->opcode == SpvOpVectorInsertDynamic);
        return true;
    case SpvOpSelect:
        select_lanes(machine);
        return true;
    case SpvOpTranspose:
        transpose(machine);
        return true;
    default:
        return false;
    }
}
