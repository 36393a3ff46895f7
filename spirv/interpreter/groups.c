// Subgroups and workgroups in which invocation 0 is the only active one.
#include "spirv/interpreter/machine.h"

// What an exclusive scan gives the first invocation.
static Lane identity(uint32_t opcode, const DataType *scalar) {
    uint32_t width = scalar->width;
    switch (opcode) {
    case SpvOpGroupNonUniformIMul:
    case SpvOpGroupNonUniformLogicalAnd:
        return (Lane){.bits = 1};
    case SpvOpGroupNonUniformFMul:
        return (Lane){.bits = float_encode(1, width)};
    case SpvOpGroupNonUniformUMin:
    case SpvOpGroupNonUniformBitwiseAnd:
    case SpvOpGroupUMin:
        return (Lane){.bits = width_mask(width)};
    case SpvOpGroupNonUniformSMin:
    case SpvOpGroupSMin:
        return (Lane){.bits = width_mask(width - 1)};
    case SpvOpGroupNonUniformSMax:
    case SpvOpGroupSMax:
        return (Lane){.bits = width_sign(width)};
    // An infinity.
    case SpvOpGroupNonUniformFMin:
    case SpvOpGroupNonUniformFMax:
    case SpvOpGroupFMin:
    case SpvOpGroupFMax:
        return INEXACT_LANE;
    default:
        return (Lane){0};
    }
}

static void reduce(Machine *machine) {
    uint32_t operation = machine_literal(machine, 1);
    Datum result = machine_result(machine);
    if (operation == SpvGroupOperationExclusiveScan)
        datum_fill(result, identity(machine->opcode, result.type->scalar));
    else if (operation <= SpvGroupOperationClusteredReduce)
        machine_copy(machine, result, machine_argument(machine, 2));
    else
        datum_fill(result, INEXACT_LANE);
}

// The last argument names an invocation, or a distance to one.
static void exchange(Machine *machine) {
    Datum other = machine_argument(machine, 2), result = machine_result(machine);
    machine_copy(machine, result, machine_argument(machine, 1));
    machine_charge_items(machine, other.type->lane_count);
    for (uint32_t i = 0; i < other.type->lane_count; i++)
        if (other.lanes[i].bits != 0 || other.lanes[i].certainty != VALUE_EXACT)
            datum_fill(result, INEXACT_LANE);
}

bool execute_group(Machine *machine) {
    switch (machine->opcode) {
    case SpvOpGroupNonUniformIAdd ... SpvOpGroupNonUniformLogicalXor:
    case SpvOpGroupIAdd ... SpvOpGroupSMax:
        reduce(machine);
        return true;
    case SpvOpGroupNonUniformAll:
    case SpvOpGroupNonUniformAny:
    case SpvOpGroupNonUniformBroadcastFirst:
    case SpvOpGroupAll:
    case SpvOpGroupAny:
        machine_copy(machine, machine_result(machine), machine_argument(machine, 1));
        return true;
    case SpvOpGroupNonUniformElect:
        datum_fill(machine_result(machine), (Lane){.bits = 1});
        return true;
    case SpvOpGroupNonUniformBroadcast:
    case SpvOpGroupNonUniformShuffle ... SpvOpGroupNonUniformShuffleDown:
    case SpvOpGroupBroadcast:
        exchange(machine);
        return true;
    // These depend on the subgroup's size, on neighbours, on NaNs or on the time.
    case SpvOpGroupNonUniformAllEqual:
    case SpvOpGroupNonUniformBallot ... SpvOpGroupNonUniformBallotFindMSB:
    case SpvOpGroupNonUniformQuadBroadcast:
    case SpvOpGroupNonUniformQuadSwap:
    case SpvOpSubgroupBallotKHR:
    case SpvOpSubgroupFirstInvocationKHR:
    case SpvOpSubgroupAllKHR ... SpvOpSubgroupReadInvocationKHR:
    case SpvOpGroupIAddNonUniformAMD ... SpvOpGroupSMaxNonUniformAMD:
    case SpvOpDPdx ... SpvOpFwidthCoarse:
    case SpvOpReadClockKHR:
        datum_fill(machine_result(machine), INEXACT_LANE);
        return true;
    default:
        return false;
    }
}
