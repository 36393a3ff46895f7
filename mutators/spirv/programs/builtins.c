// Each stage's built-in variables.
#include "mutators/spirv/programs/stages.h"

typedef struct {
    uint32_t builtin;
    unsigned read_in, written_in; // sets of stages
    ScalarKind scalar;
    uint32_t lanes, length; // an array if it has a length
} Builtin;

enum {
    GRAPHICS = BEFORE_RASTERIZER | FRAGMENT,
    WITH_SUBGROUPS = FRAGMENT | WITH_WORKGROUPS | RAY_TRACING
};

// The first four are the members of gl_PerVertex.
static const Builtin BUILTINS[] = {
    {SpvBuiltInPosition, 0, 0, SCALAR_FLOAT, 4, 0},
    {SpvBuiltInPointSize, 0, 0, SCALAR_FLOAT, 1, 0},
    {SpvBuiltInClipDistance, FRAGMENT, 0, SCALAR_FLOAT, 1, 5},
    {SpvBuiltInCullDistance, FRAGMENT, 0, SCALAR_FLOAT, 1, 2},
    {SpvBuiltInVertexIndex, VERTEX, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInInstanceIndex, VERTEX, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInBaseVertex, VERTEX, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInBaseInstance, VERTEX, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInDrawIndex, VERTEX, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInViewIndex, GRAPHICS | MESH, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInDeviceIndex, GRAPHICS | COMPUTE, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInInvocationId, CONTROL | GEOMETRY, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInPrimitiveId, (GRAPHICS & ~VERTEX) | AT_OBJECT, GEOMETRY, SCALAR_INT, 1, 0},
    {SpvBuiltInPatchVertices, CONTROL | EVALUATION, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInTessCoord, EVALUATION, 0, SCALAR_FLOAT, 3, 0},
    {SpvBuiltInTessLevelOuter, EVALUATION, CONTROL, SCALAR_FLOAT, 1, 4},
    {SpvBuiltInTessLevelInner, EVALUATION, CONTROL, SCALAR_FLOAT, 1, 2},
    {SpvBuiltInLayer, FRAGMENT, GEOMETRY | VERTEX | EVALUATION, SCALAR_INT, 1, 0},
    {SpvBuiltInViewportIndex, FRAGMENT, GEOMETRY | VERTEX, SCALAR_INT, 1, 0},
    {SpvBuiltInFragCoord, FRAGMENT, 0, SCALAR_FLOAT, 4, 0},
    {SpvBuiltInPointCoord, FRAGMENT, 0, SCALAR_FLOAT, 2, 0},
    {SpvBuiltInFrontFacing, FRAGMENT, 0, SCALAR_BOOL, 1, 0},
    {SpvBuiltInHelperInvocation, FRAGMENT, 0, SCALAR_BOOL, 1, 0},
    {SpvBuiltInSampleId, FRAGMENT, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInSamplePosition, FRAGMENT, 0, SCALAR_FLOAT, 2, 0},
    {SpvBuiltInSampleMask, FRAGMENT, FRAGMENT, SCALAR_INT, 1, 1},
    {SpvBuiltInFragDepth, 0, FRAGMENT, SCALAR_FLOAT, 1, 0},
    {SpvBuiltInFragStencilRefEXT, 0, FRAGMENT, SCALAR_INT, 1, 0},
    {SpvBuiltInBaryCoordKHR, FRAGMENT, 0, SCALAR_FLOAT, 3, 0},
    {SpvBuiltInBaryCoordNoPerspKHR, FRAGMENT, 0, SCALAR_FLOAT, 3, 0},
    {SpvBuiltInFullyCoveredEXT, FRAGMENT, 0, SCALAR_BOOL, 1, 0},
    {SpvBuiltInGlobalInvocationId, WITH_WORKGROUPS, 0, SCALAR_INT, 3, 0},
    {SpvBuiltInLocalInvocationId, WITH_WORKGROUPS, 0, SCALAR_INT, 3, 0},
    {SpvBuiltInWorkgroupId, WITH_WORKGROUPS, 0, SCALAR_INT, 3, 0},
    {SpvBuiltInNumWorkgroups, WITH_WORKGROUPS, 0, SCALAR_INT, 3, 0},
    {SpvBuiltInLocalInvocationIndex, WITH_WORKGROUPS, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInNumSubgroups, WITH_WORKGROUPS, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInSubgroupId, WITH_WORKGROUPS, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInSubgroupSize, WITH_SUBGROUPS, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInSubgroupLocalInvocationId, WITH_SUBGROUPS, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInSubgroupEqMask, WITH_SUBGROUPS, 0, SCALAR_INT, 4, 0},
    {SpvBuiltInSubgroupGeMask, WITH_SUBGROUPS, 0, SCALAR_INT, 4, 0},
    {SpvBuiltInSubgroupGtMask, WITH_SUBGROUPS, 0, SCALAR_INT, 4, 0},
    {SpvBuiltInSubgroupLeMask, WITH_SUBGROUPS, 0, SCALAR_INT, 4, 0},
    {SpvBuiltInSubgroupLtMask, WITH_SUBGROUPS, 0, SCALAR_INT, 4, 0},
    {SpvBuiltInLaunchIdKHR, RAY_TRACING, 0, SCALAR_INT, 3, 0},
    {SpvBuiltInLaunchSizeKHR, RAY_TRACING, 0, SCALAR_INT, 3, 0},
    {SpvBuiltInWorldRayOriginKHR, AT_OBJECT | MISS, 0, SCALAR_FLOAT, 3, 0},
    {SpvBuiltInWorldRayDirectionKHR, AT_OBJECT | MISS, 0, SCALAR_FLOAT, 3, 0},
    {SpvBuiltInRayTminKHR, AT_OBJECT | MISS, 0, SCALAR_FLOAT, 1, 0},
    {SpvBuiltInRayTmaxKHR, AT_OBJECT | MISS, 0, SCALAR_FLOAT, 1, 0},
    {SpvBuiltInIncomingRayFlagsKHR, AT_OBJECT | MISS, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInObjectRayOriginKHR, AT_OBJECT, 0, SCALAR_FLOAT, 3, 0},
    {SpvBuiltInObjectRayDirectionKHR, AT_OBJECT, 0, SCALAR_FLOAT, 3, 0},
    {SpvBuiltInInstanceId, AT_OBJECT, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInInstanceCustomIndexKHR, AT_OBJECT, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInHitKindKHR, ANY_HIT | CLOSEST_HIT, 0, SCALAR_INT, 1, 0},
};
enum { PER_VERTEX_MEMBERS = 4 };

static Id builtin_type(Program *program, const Builtin *builtin) {
    bool is_signed = builtin->scalar == SCALAR_INT && builtin->lanes == 1 &&
                     program_has(program, "signed built-ins");
    Id type =
        build_shape_type(program->builder, (Shape){builtin->scalar, 32, is_signed, builtin->lanes});
    return builtin->length ? build_array_type(program->builder, type, builtin->length) : type;
}

// The variable or the block that has it, or 0.
static Id find_builtin(const Program *program, uint32_t builtin) {
    FOR_EACH_INSTRUCTION (each, program->module) {
        size_t at = each->opcode == SpvOpMemberDecorate ? 2 : 1;
        if ((each->opcode == SpvOpDecorate || each->opcode == SpvOpMemberDecorate) &&
            instruction_operand(each, at) == SpvDecorationBuiltIn &&
            instruction_operand(each, at + 1) == builtin)
            return instruction_operand(each, 0);
    }
    return 0;
}

static Id declare_decorated(Program *program, uint32_t storage, Id type, uint32_t builtin) {
    Id variable = program_declare_variable(program, storage, type).pointer;
    build_decoration(program->builder, variable, WORDS(SpvDecorationBuiltIn, builtin));
    return variable;
}

static void declare_per_vertex(Program *program, uint32_t storage) {
    Builder *builder = program->builder;
    Id members[PER_VERTEX_MEMBERS];
    uint32_t count = 1 + random_below(program->random, PER_VERTEX_MEMBERS);
    for (uint32_t i = 0; i < count; i++)
        members[i] = builtin_type(program, &BUILTINS[i]);
    if (random_one_in(program->random, 3)) {
        for (uint32_t i = 0; i < count; i++)
            declare_decorated(program, storage,
                              program_for_each_vertex(program, storage, members[i]),
                              BUILTINS[i].builtin);
        return;
    }
    Id block = build_new_global(builder, SpvOpTypeStruct, 0, (Words){members, count});
    build_decoration(builder, block, WORDS(SpvDecorationBlock));
    for (uint32_t i = 0; i < count; i++)
        build_member_decoration(builder, block, i,
                                WORDS(SpvDecorationBuiltIn, BUILTINS[i].builtin));
    if (storage == SpvStorageClassOutput && random_one_in(program->random, 6))
        build_member_decoration(builder, block, 0, WORDS(SpvDecorationInvariant));
    program_declare_variable(program, storage, program_for_each_vertex(program, storage, block));
}

// Where the grammar offers several capabilities, the stage decides.
static bool support_builtin(Program *program, uint32_t builtin) {
    Builder *builder = program->builder;
    bool is_layer = builtin == SpvBuiltInLayer || builtin == SpvBuiltInViewportIndex;
    if (is_layer && program_is_in(program, VERTEX | EVALUATION))
        build_capability(builder, SpvCapabilityShaderViewportIndexLayerEXT);
    else if (builtin == SpvBuiltInViewportIndex)
        build_capability(builder, SpvCapabilityMultiViewport);
    else if ((is_layer || builtin == SpvBuiltInPrimitiveId) && program_is_in(program, FRAGMENT))
        build_capability(builder, SpvCapabilityGeometry);
    if (builtin >= SpvBuiltInSubgroupSize && builtin <= SpvBuiltInSubgroupLocalInvocationId &&
        !(build_version(builder, 3) && build_capability(builder, SpvCapabilityGroupNonUniform)))
        return false;
    return build_support(builder, grammar_enumerant(KIND_BuiltIn, builtin));
}

static void declare_builtin(Program *program, const Builtin *row, uint32_t storage) {
    Builder *builder = program->builder;
    if (find_builtin(program, row->builtin) || !support_builtin(program, row->builtin))
        return;
    Id variable = declare_decorated(program, storage, builtin_type(program, row), row->builtin);
    if (storage == SpvStorageClassInput && program_is_in(program, FRAGMENT) &&
        row->scalar == SCALAR_INT)
        build_decoration(builder, variable, WORDS(SpvDecorationFlat));
    if (row->builtin == SpvBuiltInTessLevelOuter || row->builtin == SpvBuiltInTessLevelInner)
        build_decoration(builder, variable, WORDS(SpvDecorationPatch));
    if (row->builtin == SpvBuiltInFragDepth)
        program_add_mode(program, WORDS(SpvExecutionModeDepthReplacing));
    // From SPIR-V 1.6 on, demotion changes it.
    if (row->builtin == SpvBuiltInHelperInvocation && module_minor_version(program->module) >= 6)
        build_decoration(builder, variable, WORDS(SpvDecorationVolatile));
}

// Each kind of primitive has an array of indexes, with as many lanes as it has vertices.
static void declare_primitive_indexes(Program *program) {
    uint32_t lanes =
        program_find_mode(program, SpvExecutionModeOutputPoints, SpvExecutionModeOutputPoints) ? 1
        : program_find_mode(program, SpvExecutionModeOutputLinesEXT, SpvExecutionModeOutputLinesEXT)
            ? 2
            : 3;
    Builtin row = {SpvBuiltInPrimitivePointIndicesEXT + lanes - 1,
                   0,
                   MESH,
                   SCALAR_INT,
                   lanes,
                   OUTPUT_VERTICES};
    declare_builtin(program, &row, SpvStorageClassOutput);
}

// A back end refuses a module for one built-in that it lacks, so a program has only a few.
void program_declare_builtins(Program *program) {
    Random *random = program->random;
    uint32_t choices = 0;
    for (const Builtin *row = BUILTINS; row < BUILTINS + COUNT_OF(BUILTINS); row++)
        choices += program_is_in(program, row->read_in | row->written_in);
    size_t wanted = program_count(program, program_is_in(program, COMPUTE) ? 2 : 5, choices) - 1;
    for (const Builtin *row = BUILTINS; row < BUILTINS + COUNT_OF(BUILTINS); row++) {
        bool is_read = program_is_in(program, row->read_in),
             is_written = program_is_in(program, row->written_in);
        bool is_needed = row->builtin == SpvBuiltInInvocationId && program_is_in(program, CONTROL);
        if (is_needed || ((is_read || is_written) && random_below(random, choices) < wanted))
            declare_builtin(program, row,
                            is_written && (!is_read || random_one_in(random, 2))
                                ? SpvStorageClassOutput
                                : SpvStorageClassInput);
    }
    if (program_is_in(program, CONTROL))
        program->invocation_id = find_builtin(program, SpvBuiltInInvocationId);
    if (program_is_in(program, MESH))
        declare_primitive_indexes(program);
    if (find_builtin(program, SpvBuiltInPosition))
        return;
    if (program_is_in(program, CONTROL | EVALUATION | GEOMETRY) && random_one_in(random, 2))
        declare_per_vertex(program, SpvStorageClassInput);
    if (program_is_in(program, BEFORE_RASTERIZER | MESH) && !random_one_in(random, 4))
        declare_per_vertex(program, SpvStorageClassOutput);
}
