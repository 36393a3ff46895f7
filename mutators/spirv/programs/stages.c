// Each stage's inputs, outputs, built-in variables and statements.
#include "mutators/spirv/programs/program.h"

enum { PATCH_VERTICES = 32, OUTPUT_VERTICES = 3 };

enum {
    VERTEX = 1 << SpvExecutionModelVertex,
    CONTROL = 1 << SpvExecutionModelTessellationControl,
    EVALUATION = 1 << SpvExecutionModelTessellationEvaluation,
    GEOMETRY = 1 << SpvExecutionModelGeometry,
    FRAGMENT = 1 << SpvExecutionModelFragment,
    COMPUTE = 1 << SpvExecutionModelGLCompute,
    BEFORE_RASTERIZER = VERTEX | CONTROL | EVALUATION | GEOMETRY,
};

typedef struct {
    uint32_t builtin;
    unsigned read_in, written_in; // sets of stages
    ScalarKind scalar;
    uint32_t lanes, length; // an array if it has a length
} Builtin;

// The first four are the members of gl_PerVertex.
static const Builtin BUILTINS[] = {
    {SpvBuiltInPosition, 0, 0, SCALAR_FLOAT, 4, 0},
    {SpvBuiltInPointSize, 0, 0, SCALAR_FLOAT, 1, 0},
    {SpvBuiltInClipDistance, FRAGMENT, 0, SCALAR_FLOAT, 1, 2},
    {SpvBuiltInCullDistance, FRAGMENT, 0, SCALAR_FLOAT, 1, 1},
    {SpvBuiltInVertexIndex, VERTEX, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInInstanceIndex, VERTEX, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInBaseVertex, VERTEX, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInBaseInstance, VERTEX, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInDrawIndex, VERTEX, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInViewIndex, BEFORE_RASTERIZER | FRAGMENT, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInDeviceIndex, BEFORE_RASTERIZER | FRAGMENT | COMPUTE, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInInvocationId, CONTROL | GEOMETRY, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInPrimitiveId, CONTROL | EVALUATION | GEOMETRY | FRAGMENT, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInPatchVertices, CONTROL | EVALUATION, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInTessCoord, EVALUATION, 0, SCALAR_FLOAT, 3, 0},
    {SpvBuiltInTessLevelOuter, EVALUATION, CONTROL, SCALAR_FLOAT, 1, 4},
    {SpvBuiltInTessLevelInner, EVALUATION, CONTROL, SCALAR_FLOAT, 1, 2},
    {SpvBuiltInLayer, FRAGMENT, GEOMETRY, SCALAR_INT, 1, 0},
    {SpvBuiltInViewportIndex, FRAGMENT, GEOMETRY, SCALAR_INT, 1, 0},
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
    {SpvBuiltInGlobalInvocationId, COMPUTE, 0, SCALAR_INT, 3, 0},
    {SpvBuiltInLocalInvocationId, COMPUTE, 0, SCALAR_INT, 3, 0},
    {SpvBuiltInWorkgroupId, COMPUTE, 0, SCALAR_INT, 3, 0},
    {SpvBuiltInNumWorkgroups, COMPUTE, 0, SCALAR_INT, 3, 0},
    {SpvBuiltInLocalInvocationIndex, COMPUTE, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInSubgroupSize, FRAGMENT | COMPUTE, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInSubgroupLocalInvocationId, FRAGMENT | COMPUTE, 0, SCALAR_INT, 1, 0},
    {SpvBuiltInSubgroupEqMask, FRAGMENT | COMPUTE, 0, SCALAR_INT, 4, 0},
    {SpvBuiltInSubgroupLtMask, FRAGMENT | COMPUTE, 0, SCALAR_INT, 4, 0},
};
enum { PER_VERTEX_MEMBERS = 4 };

static bool is_in(const Program *program, unsigned stages) {
    return program->stage <= SpvExecutionModelGLCompute && (stages >> program->stage & 1);
}

static Id builtin_type(Program *program, const Builtin *builtin) {
    bool is_signed = builtin->scalar == SCALAR_INT && builtin->lanes == 1 &&
                     program_has(program, "signed built-ins");
    Id type =
        build_shape_type(program->builder, (Shape){builtin->scalar, 32, is_signed, builtin->lanes});
    return builtin->length ? build_array_type(program->builder, type, builtin->length) : type;
}

static Place declare_variable(Program *program, uint32_t storage, Id type) {
    Instruction *variable =
        build_detached(program->builder, SpvOpVariable,
                       build_pointer_type(program->builder, storage, type), WORDS(storage));
    build_place_variable(program->builder, variable);
    Place place = {instruction_result(variable), type, storage, storage == SpvStorageClassOutput};
    program_remember_place(program, place);
    return place;
}

static uint32_t geometry_vertices(const Program *program, Id entry_point) {
    static const uint32_t counts[] = {1, 2, 4, 3, 6}; // from InputPoints on
    FOR_EACH_INSTRUCTION (mode, program->module) {
        uint32_t form = instruction_operand(mode, 1) - SpvExecutionModeInputPoints;
        if (mode->opcode == SpvOpExecutionMode && instruction_operand(mode, 0) == entry_point &&
            form < COUNT_OF(counts))
            return counts[form];
    }
    return 1;
}

// Some stages have one of each input, or output, for each vertex.
static Id for_each_vertex(Program *program, Id entry_point, uint32_t storage, Id type) {
    uint32_t count =
        storage == SpvStorageClassOutput ? (is_in(program, CONTROL) ? OUTPUT_VERTICES : 0)
        : is_in(program, GEOMETRY)       ? geometry_vertices(program, entry_point)
                                   : (is_in(program, CONTROL | EVALUATION) ? PATCH_VERTICES : 0);
    return count ? build_array_type(program->builder, type, count) : type;
}

static void declare_per_vertex(Program *program, Id entry_point, uint32_t storage) {
    Builder *builder = program->builder;
    Id members[PER_VERTEX_MEMBERS];
    uint32_t count = 1 + random_below(program->random, PER_VERTEX_MEMBERS);
    for (uint32_t i = 0; i < count; i++)
        members[i] = builtin_type(program, &BUILTINS[i]);
    if (random_one_in(program->random, 4)) {
        for (uint32_t i = 0; i < count; i++)
            build_decoration(
                builder,
                declare_variable(program, storage,
                                 for_each_vertex(program, entry_point, storage, members[i]))
                    .pointer,
                WORDS(SpvDecorationBuiltIn, BUILTINS[i].builtin));
        return;
    }
    Id block = build_new_global(builder, SpvOpTypeStruct, 0, (Words){members, count});
    build_decoration(builder, block, WORDS(SpvDecorationBlock));
    for (uint32_t i = 0; i < count; i++)
        build_member_decoration(builder, block, i,
                                WORDS(SpvDecorationBuiltIn, BUILTINS[i].builtin));
    declare_variable(program, storage, for_each_vertex(program, entry_point, storage, block));
}

static void declare_builtin(Program *program, Id entry_point, const Builtin *builtin,
                            uint32_t storage) {
    Builder *builder = program->builder;
    bool needs_groups = builtin->builtin == SpvBuiltInSubgroupSize ||
                        builtin->builtin == SpvBuiltInSubgroupLocalInvocationId;
    if (builtin->builtin == SpvBuiltInPrimitiveId && is_in(program, FRAGMENT))
        build_capability(builder, SpvCapabilityGeometry);
    if (!build_support(builder, grammar_enumerant(KIND_BuiltIn, builtin->builtin)) ||
        (needs_groups && !build_version(builder, 3)))
        return;
    Id variable = declare_variable(program, storage, builtin_type(program, builtin)).pointer;
    build_decoration(builder, variable, WORDS(SpvDecorationBuiltIn, builtin->builtin));
    if (storage == SpvStorageClassInput && is_in(program, FRAGMENT) &&
        builtin->scalar == SCALAR_INT)
        build_decoration(builder, variable, WORDS(SpvDecorationFlat));
    if (builtin->builtin == SpvBuiltInTessLevelOuter ||
        builtin->builtin == SpvBuiltInTessLevelInner)
        build_decoration(builder, variable, WORDS(SpvDecorationPatch));
    if (builtin->builtin == SpvBuiltInFragDepth)
        build_in_section(builder, SpvOpExecutionMode,
                         WORDS(entry_point, SpvExecutionModeDepthReplacing));
}

// How many locations a value of plain data takes, at most.
static uint32_t locations_of(const Program *program, Id type) {
    Shape shape = program_shape_of(program, type);
    if (shape.scalar)
        return 1U + (shape.width == 64 && shape.lanes > 2);
    uint32_t total = 0;
    for (uint32_t i = 0; i < type_member_count(program->module, type); i++)
        total += locations_of(program, type_member(program->module, type, i));
    return total;
}

static bool has_only_floats(const Program *program, Id type) {
    Shape shape = program_shape_of(program, type);
    bool only = shape.scalar == SCALAR_NONE || (shape.scalar == SCALAR_FLOAT && shape.width == 32);
    for (uint32_t i = 0; !shape.scalar && i < type_member_count(program->module, type); i++)
        only = only && has_only_floats(program, type_member(program->module, type, i));
    return only;
}

// Returns the number of locations that it takes.
static uint32_t declare_varying(Program *program, Id entry_point, uint32_t storage,
                                uint32_t location) {
    static const uint32_t interpolations[] = {SpvDecorationFlat, SpvDecorationNoPerspective,
                                              SpvDecorationCentroid, SpvDecorationSample};
    Builder *builder = program->builder;
    Random *random = program->random;
    bool is_input = storage == SpvStorageClassInput,
         is_outer = is_in(program, is_input ? VERTEX : FRAGMENT);
    Id type = random_one_in(random, 2) ? program_aggregate_type(program, !is_outer, true)
                                       : program_external_type(program);
    bool is_struct = id_is(program->module, type, SpvOpTypeStruct);
    if (is_outer && (is_struct || (!is_input && id_is(program->module, type, SpvOpTypeMatrix))))
        type = program_external_type(program);
    else if (is_struct && random_one_in(random, 2))
        build_decoration(builder, type, WORDS(SpvDecorationBlock));
    bool is_patch = is_in(program, is_input ? EVALUATION : CONTROL) && random_one_in(random, 3);
    Id variable =
        declare_variable(program, storage,
                         is_patch ? type : for_each_vertex(program, entry_point, storage, type))
            .pointer;
    build_decoration(builder, variable, WORDS(SpvDecorationLocation, location));
    Shape shape = program_shape_of(program, type);
    if (shape.width == 32 && shape.lanes < 4 && random_one_in(random, 4))
        build_decoration(builder, variable,
                         WORDS(SpvDecorationComponent, 1 + random_below(random, 4 - shape.lanes)));
    if (is_patch)
        build_decoration(builder, variable, WORDS(SpvDecorationPatch));
    else if (is_input && is_in(program, FRAGMENT) && !has_only_floats(program, type))
        build_decoration(builder, variable, WORDS(SpvDecorationFlat));
    else if (!is_outer && random_one_in(random, 3))
        build_decoration(builder, variable, WORDS(PROGRAM_ITEM(program, interpolations)));
    return locations_of(program, type) + random_one_in(random, 4);
}

void program_declare_interface(Program *program, Id entry_point) {
    Random *random = program->random;
    if (is_in(program, CONTROL))
        build_in_section(program->builder, SpvOpExecutionMode,
                         WORDS(entry_point, SpvExecutionModeOutputVertices, OUTPUT_VERTICES));
    unsigned odds = is_in(program, COMPUTE) ? 16 : 5;
    for (const Builtin *builtin = BUILTINS; builtin < BUILTINS + COUNT_OF(BUILTINS); builtin++) {
        if (is_in(program, builtin->read_in) && random_one_in(random, odds))
            declare_builtin(program, entry_point, builtin, SpvStorageClassInput);
        if (is_in(program, builtin->written_in) && random_one_in(random, 3))
            declare_builtin(program, entry_point, builtin, SpvStorageClassOutput);
    }
    if (is_in(program, CONTROL | EVALUATION | GEOMETRY) && random_one_in(random, 2))
        declare_per_vertex(program, entry_point, SpvStorageClassInput);
    if (is_in(program, BEFORE_RASTERIZER) && !random_one_in(random, 4))
        declare_per_vertex(program, entry_point, SpvStorageClassOutput);
    for (unsigned side = 0; side < 2 && is_in(program, BEFORE_RASTERIZER | FRAGMENT); side++)
        for (uint32_t count = 1 + random_below(random, 3), location = 0; count > 0; count--)
            location +=
                declare_varying(program, entry_point,
                                side ? SpvStorageClassOutput : SpvStorageClassInput, location);
}

static void differentiate(Program *program) {
    Shape shape = program_shape(program, SCALAR_FLOAT);
    shape.width = 32;
    Id type = build_shape_type(program->builder, shape);
    uint32_t opcode = SpvOpDPdx + random_below(program->random, SpvOpFwidthCoarse - SpvOpDPdx + 1);
    build_support(program->builder, grammar_opcode(opcode));
    program_remember(
        program, program_emit(program, opcode, type, WORDS(program_expression(program, type, 1))));
}

static void critical_section(Program *program) {
    Id entry_point = instruction_operand(module_find(program->module, SpvOpEntryPoint), 1);
    if (!module_has_capability(program->module, SpvCapabilityFragmentShaderPixelInterlockEXT))
        build_support_for(
            program->builder,
            build_in_section(program->builder, SpvOpExecutionMode,
                             WORDS(entry_point, SpvExecutionModePixelInterlockOrderedEXT)));
    program_emit(program, SpvOpBeginInvocationInterlockEXT, 0, NO_WORDS);
    program_statements(program, 2);
    program_emit(program, SpvOpEndInvocationInterlockEXT, 0, NO_WORDS);
}

void program_stage_statement(Program *program) {
    Builder *builder = program->builder;
    if (is_in(program, GEOMETRY)) {
        program_emit(program,
                     random_one_in(program->random, 3) ? SpvOpEndPrimitive : SpvOpEmitVertex, 0,
                     NO_WORDS);
    } else if (is_in(program, FRAGMENT)) {
        if (program->style.has_intrinsics && random_one_in(program->random, 2))
            critical_section(program);
        else if (!random_one_in(program->random, 3))
            differentiate(program);
        else if (build_support(builder, grammar_opcode(SpvOpDemoteToHelperInvocation)))
            program_emit(program, SpvOpDemoteToHelperInvocation, 0, NO_WORDS);
    } else if (is_in(program, COMPUTE | CONTROL)) {
        Id workgroup = build_uint(builder, SpvScopeWorkgroup);
        Id semantics = build_uint(builder, is_in(program, CONTROL)
                                               ? 0
                                               : SpvMemorySemanticsAcquireReleaseMask |
                                                     SpvMemorySemanticsWorkgroupMemoryMask);
        program_emit(
            program, SpvOpControlBarrier, 0,
            WORDS(workgroup,
                  is_in(program, CONTROL) ? build_uint(builder, SpvScopeInvocation) : workgroup,
                  semantics));
    }
}
