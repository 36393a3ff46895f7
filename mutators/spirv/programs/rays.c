// The payloads and the calls of ray tracing's stages.
#include "mutators/spirv/programs/stages.h"

enum { TRACING = RAY_GENERATION | CLOSEST_HIT | MISS };

static const Place *find_variable(const Program *program, uint32_t storage) {
    for (size_t i = 0; i < program->global_count; i++)
        if (program->globals[i].storage == storage)
            return &program->globals[i];
    return NULL;
}

void program_declare_payloads(Program *program) {
    static const struct {
        uint32_t storage;
        unsigned stages;
    } payloads[] = {{SpvStorageClassRayPayloadKHR, TRACING},
                    {SpvStorageClassIncomingRayPayloadKHR, ANY_HIT | CLOSEST_HIT | MISS},
                    {SpvStorageClassHitAttributeKHR, AT_OBJECT},
                    {SpvStorageClassCallableDataKHR, TRACING | CALLABLE},
                    {SpvStorageClassIncomingCallableDataKHR, CALLABLE},
                    {SpvStorageClassTaskPayloadWorkgroupEXT, TASK}};
    for (size_t i = 0; i < COUNT_OF(payloads); i++) {
        if (!program_is_in(program, payloads[i].stages) ||
            find_variable(program, payloads[i].storage))
            continue;
        Id type = random_one_in(program->random, 2) ? program_aggregate_type(program, 0, true)
                                                    : program_external_type(program);
        program_declare_variable(program, payloads[i].storage, type);
    }
}

static void trace(Program *program, const Place *payload) {
    enum { COUNTS = 5 }; // the flags, the cull mask, and three for the shader binding table
    Id scene = build_global(program->builder, SpvOpTypeAccelerationStructureKHR, 0, NO_WORDS);
    Place descriptor = program_declare_binding(program, SpvStorageClassUniformConstant, scene);
    Id operands[1 + COUNTS + 5] = {program_load(program, descriptor)};
    size_t count = 1;
    while (count <= COUNTS)
        operands[count++] = program_constant_between(program, program->uint_type, 0, 1);
    // The origin, the least distance, the direction and the greatest distance.
    for (unsigned i = 0; i < 4; i++)
        operands[count++] = program_operand(program, program_float_type(program, i % 2 ? 1 : 3), 1);
    operands[count++] = payload->pointer;
    program_emit(program, SpvOpTraceRayKHR, 0, (Words){operands, count});
}

void program_ray_statement(Program *program) {
    const Place *payload = find_variable(program, SpvStorageClassRayPayloadKHR),
                *data = find_variable(program, SpvStorageClassCallableDataKHR);
    build_capability(program->builder, SpvCapabilityRayTracingKHR);
    if (payload && !random_one_in(program->random, 3)) {
        trace(program, payload);
    } else if (data) {
        program_emit(program, SpvOpExecuteCallableKHR, 0,
                     WORDS(program_operand(program, program->uint_type, 1), data->pointer));
    } else if (program_is_in(program, INTERSECTION)) {
        Id distance = program_operand(program, program_float_type(program, 1), 1);
        program_remember(program,
                         program_emit(program, SpvOpReportIntersectionKHR, program->bool_type,
                                      WORDS(distance, build_uint(program->builder, 1))));
    }
}
