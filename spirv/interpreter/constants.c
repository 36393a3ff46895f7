// Constants. A specialization constant keeps its default.
#include "base/hash.h"
#include "spirv/interpreter/machine.h"

static Lane literal_lane(Machine *machine, uint32_t width) {
    uint64_t high = width == 64 ? machine_literal(machine, 1) : 0;
    return lane_of_bits(high << 32 | machine_literal(machine, 0), width, VALUE_EXACT);
}

bool execute_constant(Machine *machine) {
    Lane lane = {0};
    switch (machine->opcode) {
    case SpvOpConstantTrue:
    case SpvOpSpecConstantTrue:
        lane.bits = 1;
        break;
    case SpvOpConstantFalse:
    case SpvOpSpecConstantFalse:
    case SpvOpConstantNull:
        break;
    case SpvOpConstant:
    case SpvOpSpecConstant:
        lane = literal_lane(machine, machine_result(machine).type->width);
        break;
    case SpvOpConstantSampler:
        lane.bits = hash_bytes((Bytes){(const uint8_t *)machine->arguments.data,
                                       machine->arguments.count * sizeof(uint32_t)});
        break;
    case SpvOpUndef:
        lane = UNDEFINED_LANE;
        break;
    default:
        return false;
    }
    datum_fill(machine_result(machine), lane);
    return true;
}
