// Atomic operations and barriers.
#include "mutators/spirv/programs/stages.h"

static const uint32_t MEMORIES[] = {
    SpvMemorySemanticsUniformMemoryMask, SpvMemorySemanticsWorkgroupMemoryMask,
    SpvMemorySemanticsImageMemoryMask,
    SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsImageMemoryMask,
    SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsWorkgroupMemoryMask |
        SpvMemorySemanticsImageMemoryMask};

static Id ordered(Program *program, uint32_t order) {
    uint32_t memories = PROGRAM_ITEM(program, MEMORIES);
    if (program->is_kernel)
        memories = SpvMemorySemanticsCrossWorkgroupMemoryMask;
    return build_uint(program->builder, order | memories);
}

// The core updates are consecutive, from OpAtomicLoad to OpAtomicXor.
static uint32_t draw_opcode(Program *program, Shape shape) {
    Random *random = program->random;
    if (shape.scalar == SCALAR_INT) {
        uint32_t opcode =
            SpvOpAtomicLoad + random_below(random, SpvOpAtomicXor - SpvOpAtomicLoad + 1);
        return opcode == SpvOpAtomicCompareExchangeWeak ? SpvOpAtomicCompareExchange : opcode;
    }
    if (!program->style.has_intrinsics || random_one_in(random, 2))
        return SpvOpAtomicLoad + random_below(random, SpvOpAtomicExchange - SpvOpAtomicLoad + 1);
    build_capability(program->builder, SpvCapabilityAtomicFloat32AddEXT);
    return SpvOpAtomicFAddEXT;
}

Id program_atomic(Program *program, Id pointer) {
    Builder *builder = program->builder;
    Id type = type_pointee(program->module, value_type(program->module, pointer));
    uint32_t opcode = draw_opcode(program, program_shape_of(program, type));
    uint32_t order = opcode == SpvOpAtomicLoad    ? SpvMemorySemanticsAcquireMask
                     : opcode == SpvOpAtomicStore ? SpvMemorySemanticsReleaseMask
                                                  : SpvMemorySemanticsAcquireReleaseMask;
    Id relaxed = build_uint(builder, 0);
    Id operands[6] = {pointer, build_uint(builder, SpvScopeDevice),
                      random_one_in(program->random, 4) ? ordered(program, order) : relaxed};
    size_t count = 3;
    if (opcode == SpvOpAtomicCompareExchange) {
        operands[count++] = relaxed;
        operands[count++] = program_operand(program, type, 0);
    }
    if (opcode != SpvOpAtomicLoad && opcode != SpvOpAtomicIIncrement &&
        opcode != SpvOpAtomicIDecrement)
        operands[count++] = program_operand(program, type, 1);
    Id old = program_emit(program, opcode, type, (Words){operands, count});
    return opcode == SpvOpAtomicStore ? operands[count - 1] : old;
}

void program_atomic_statement(Program *program) {
    Place place;
    if (!program_place(program, true, true, &place))
        return;
    Shape shape = program_shape_of(program, place.type);
    bool is_shared = place.storage == SpvStorageClassStorageBuffer ||
                     place.storage == SpvStorageClassUniform ||
                     place.storage == SpvStorageClassWorkgroup ||
                     place.storage == SpvStorageClassPhysicalStorageBuffer;
    if (!is_shared || shape.lanes > 1 || shape.width < 32 ||
        (shape.width == 64 && (shape.scalar != SCALAR_INT ||
                               !build_capability(program->builder, SpvCapabilityInt64Atomics))))
        return;
    program_remember(program, program_atomic(program, place.pointer));
}

void program_barrier(Program *program) {
    Builder *builder = program->builder;
    Id workgroup = build_uint(builder, SpvScopeWorkgroup);
    if (program_is_in(program, CONTROL)) {
        program_emit(
            program, SpvOpControlBarrier, 0,
            WORDS(workgroup, build_uint(builder, SpvScopeInvocation), build_uint(builder, 0)));
        return;
    }
    Id memory = random_one_in(program->random, 3) ? build_uint(builder, SpvScopeDevice) : workgroup;
    Id semantics = ordered(program, SpvMemorySemanticsAcquireReleaseMask);
    bool has_memory_barrier = random_one_in(program->random, 3);
    if (has_memory_barrier)
        program_emit(program, SpvOpMemoryBarrier, 0, WORDS(memory, semantics));
    if (!has_memory_barrier || random_one_in(program->random, 2))
        program_emit(program, SpvOpControlBarrier, 0, WORDS(workgroup, memory, semantics));
}
