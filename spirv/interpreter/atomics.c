// With one invocation, an atomic instruction is a load and a store.
#include "spirv/interpreter/objects.h"
#include "spirv/interpreter/real.h"

// The arguments are a pointer, a scope, one or two semantics, and then the values.
enum { FIRST_VALUE = 3, VALUES_MAX = 2 };

static uint64_t combined_bits(uint32_t opcode, uint64_t old, uint64_t value, uint32_t width) {
    bool is_less = sign_extend(value, width) < sign_extend(old, width);
    switch (opcode) {
    case SpvOpAtomicIIncrement:
        return old + 1;
    case SpvOpAtomicIDecrement:
        return old - 1;
    case SpvOpAtomicIAdd:
        return old + value;
    case SpvOpAtomicISub:
        return old - value;
    case SpvOpAtomicSMin:
        return is_less ? value : old;
    case SpvOpAtomicSMax:
        return is_less ? old : value;
    case SpvOpAtomicUMin:
        return value < old ? value : old;
    case SpvOpAtomicUMax:
        return value < old ? old : value;
    case SpvOpAtomicAnd:
        return old & value;
    case SpvOpAtomicOr:
        return old | value;
    default:
        return old ^ value;
    }
}

static Lane updated(uint32_t opcode, Lane old, const Lane *values, const DataType *scalar) {
    Real left = real_of_lane(old, scalar), right = real_of_lane(values[0], scalar);
    switch (opcode) {
    case SpvOpAtomicStore:
    case SpvOpAtomicExchange:
        return values[0];
    case SpvOpAtomicCompareExchange:
        return lane_doubted(old.bits == values[1].bits ? values[0] : old,
                            least_certain(lane_doubt(old), lane_doubt(values[1])));
    case SpvOpAtomicFAddEXT:
        return real_lane(real_add(left, right));
    case SpvOpAtomicFMinEXT:
        return real_lane(real_minimum(left, right));
    case SpvOpAtomicFMaxEXT:
        return real_lane(real_maximum(left, right));
    default:
        return lane_of_bits(combined_bits(opcode, old.bits, values[0].bits, scalar->width),
                            scalar->width, least_certain(lane_doubt(old), lane_doubt(values[0])));
    }
}

static void run_atomic(Machine *machine) {
    uint32_t opcode = machine->opcode;
    Reference target = reference_of(machine, machine_argument(machine, 0));
    if (data_type_is_composite(target.type))
        machine_stop(machine, CAUSE_UNSUPPORTED, "an atomic vector");
    Datum operands[1 + VALUES_MAX] = {target.coordinate};
    Lane values[VALUES_MAX] = {0}, old = INEXACT_LANE;
    size_t first = FIRST_VALUE + (opcode == SpvOpAtomicCompareExchange), count = 0;
    for (; count < VALUES_MAX && first + count < machine->arguments.count; count++) {
        operands[1 + count] = machine_argument(machine, first + count);
        values[count] = *operands[1 + count].lanes;
    }
    if (target.coordinate.type) {
        // GLSL spells several with another, as it does a load with an addition of 0.
        if (machine->options.is_portable)
            machine_stop(machine, CAUSE_UNSUPPORTED, "an atomic on an image");
        if (opcode != SpvOpAtomicLoad)
            image_add_effect(machine, target, operands, 1 + count);
    } else {
        if (opcode != SpvOpAtomicStore)
            memory_load(machine, target, (Datum){target.type, &old});
        Lane lane = updated(opcode, old, values, target.type);
        if (opcode != SpvOpAtomicLoad)
            memory_store(machine, target, (Datum){target.type, &lane});
    }
    if (opcode != SpvOpAtomicStore)
        datum_fill(machine_result(machine), old);
}

bool execute_atomic(Machine *machine) {
    switch (machine->opcode) {
    // The weak exchange is left out, since it may fail for no reason.
    case SpvOpAtomicLoad ... SpvOpAtomicCompareExchange:
    case SpvOpAtomicIIncrement ... SpvOpAtomicXor:
    case SpvOpAtomicFAddEXT:
    case SpvOpAtomicFMinEXT:
    case SpvOpAtomicFMaxEXT:
        run_atomic(machine);
        return true;
    default:
        return false;
    }
}
