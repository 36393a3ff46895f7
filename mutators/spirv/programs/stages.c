// Each stage's execution modes and statements.
#include "mutators/spirv/programs/stages.h"

// In the order of the stages' bits. Most programs are compute shaders, which are the easiest to
// run.
static const struct {
    uint32_t model;
    unsigned weight;
} STAGES[] = {{SpvExecutionModelVertex, 10},
              {SpvExecutionModelTessellationControl, 6},
              {SpvExecutionModelTessellationEvaluation, 6},
              {SpvExecutionModelGeometry, 3},
              {SpvExecutionModelFragment, 19},
              {SpvExecutionModelGLCompute, 47},
              {SpvExecutionModelTaskEXT, 1},
              {SpvExecutionModelMeshEXT, 2},
              {SpvExecutionModelRayGenerationKHR, 1},
              {SpvExecutionModelIntersectionKHR, 1},
              {SpvExecutionModelAnyHitKHR, 1},
              {SpvExecutionModelClosestHitKHR, 1},
              {SpvExecutionModelMissKHR, 1},
              {SpvExecutionModelCallableKHR, 1}};

uint32_t stage_draw(Builder *builder) {
    enum { MINOR_OF_NEWER_STAGES = 4 };
    Flavour flavour = builder->mix->flavour;
    if (flavour == FLAVOUR_KERNEL || (flavour == FLAVOUR_ANY && random_one_in(builder->random, 4)))
        return SpvExecutionModelKernel;
    uint32_t drawn = SpvExecutionModelGLCompute;
    for (unsigned i = 0, total = 0; i < COUNT_OF(STAGES); i++) {
        if (STAGES[i].model > SpvExecutionModelGLCompute &&
            builder_newest_minor(builder) < MINOR_OF_NEWER_STAGES)
            break;
        total += STAGES[i].weight;
        if (random_below(builder->random, total) < STAGES[i].weight)
            drawn = STAGES[i].model;
    }
    return drawn;
}

bool program_is_in(const Program *program, unsigned stages) {
    for (size_t i = 0; i < COUNT_OF(STAGES); i++)
        if (STAGES[i].model == program->stage)
            return stages >> i & 1;
    return false;
}

Instruction *program_find_mode(const Program *program, uint32_t first, uint32_t last) {
    FOR_EACH_INSTRUCTION (each, program->module)
        if (each->opcode == SpvOpExecutionMode && instruction_operand(each, 1) >= first &&
            instruction_operand(each, 1) <= last)
            return each;
    return NULL;
}

void program_add_mode(Program *program, Words mode) {
    Instruction *declaration =
        build_in_section(program->builder, SpvOpExecutionMode, WORDS(program->entry_point));
    instruction_splice(program->module, declaration, 1, 0, mode);
    build_support_for(program->builder, declaration);
}

// At most one of a run of consecutive modes, with a count if `most` is not zero.
typedef struct {
    unsigned stages;
    uint32_t first, last, most;
    unsigned percent;
} ModeChoice;

static const ModeChoice MODES[] = {
    {CONTROL | EVALUATION, SpvExecutionModeSpacingEqual, SpvExecutionModeSpacingFractionalOdd, 0,
     60},
    {CONTROL | EVALUATION, SpvExecutionModeVertexOrderCw, SpvExecutionModeVertexOrderCcw, 0, 60},
    {CONTROL | EVALUATION, SpvExecutionModePointMode, SpvExecutionModePointMode, 0, 15},
    {GEOMETRY, SpvExecutionModeInvocations, SpvExecutionModeInvocations, 3, 100},
    {GEOMETRY, SpvExecutionModeOutputVertices, SpvExecutionModeOutputVertices, 64, 100},
    {FRAGMENT, SpvExecutionModeEarlyFragmentTests, SpvExecutionModeEarlyFragmentTests, 0, 15},
    {FRAGMENT, SpvExecutionModeDepthGreater, SpvExecutionModeDepthUnchanged, 0, 15},
};

// A specialization constant, whose default is the literal size, takes its place.
static void specialize_workgroup_size(Program *program) {
    enum { FIRST_SPEC_ID = 100 };
    Builder *builder = program->builder;
    const Instruction *mode =
        program_find_mode(program, SpvExecutionModeLocalSize, SpvExecutionModeLocalSize);
    Id sizes[3];
    for (uint32_t i = 0; i < COUNT_OF(sizes); i++) {
        bool is_fixed = i > 0 && random_one_in(program->random, 2);
        uint32_t size = instruction_operand(mode, 2 + i);
        sizes[i] = is_fixed ? build_uint(builder, size)
                            : build_new_global(builder, SpvOpSpecConstant, program->uint_type,
                                               WORDS(size));
        if (!is_fixed)
            build_decoration(builder, sizes[i], WORDS(SpvDecorationSpecId, FIRST_SPEC_ID + i));
    }
    Id whole =
        build_new_global(builder, SpvOpSpecConstantComposite,
                         program_type_with_lanes(program, program->uint_type, COUNT_OF(sizes)),
                         (Words){sizes, COUNT_OF(sizes)});
    build_decoration(builder, whole, WORDS(SpvDecorationBuiltIn, SpvBuiltInWorkgroupSize));
    program_remember(program, whole);
}

void program_declare_modes(Program *program) {
    Random *random = program->random;
    for (const ModeChoice *choice = MODES; choice < MODES + COUNT_OF(MODES); choice++) {
        if (!program_is_in(program, choice->stages) || !random_percent(random, choice->percent))
            continue;
        uint32_t mode[2] = {choice->first + random_below(random, choice->last - choice->first + 1)};
        mode[1] = 1 + random_below(random, choice->most);
        program_add_mode(program, (Words){mode, choice->most ? 2 : 1});
    }
    if (program_find_mode(program, SpvExecutionModeEarlyFragmentTests,
                          SpvExecutionModeEarlyFragmentTests) &&
        random_one_in(random, 4))
        program_add_mode(program, WORDS(SpvExecutionModePostDepthCoverage));
    if (program_is_in(program, CONTROL))
        program_add_mode(program, WORDS(SpvExecutionModeOutputVertices, OUTPUT_VERTICES));
    // Only then can a driver's results be compared with the interpreter's.
    if (program_is_in(program, COMPUTE) && !program->style.has_intrinsics)
        instruction_splice(
            program->module,
            program_find_mode(program, SpvExecutionModeLocalSize, SpvExecutionModeLocalSize), 2, 3,
            WORDS(1, 1, 1));
    if (program_is_in(program, WITH_WORKGROUPS) && program->style.specialization_percent &&
        random_one_in(random, 2))
        specialize_workgroup_size(program);
}

static void differentiate(Program *program) {
    Id type = program_float_type(program, program_shape(program, SCALAR_FLOAT).lanes);
    uint32_t opcode = SpvOpDPdx + random_below(program->random, SpvOpFwidthCoarse - SpvOpDPdx + 1);
    build_support(program->builder, grammar_opcode(opcode));
    program_remember(
        program, program_emit(program, opcode, type, WORDS(program_expression(program, type, 1))));
}

static void demote(Program *program) {
    bool asks = random_one_in(program->random, 3);
    if (!build_capability(program->builder, SpvCapabilityDemoteToHelperInvocation))
        return;
    if (asks) {
        build_extension(program->builder, "SPV_EXT_demote_to_helper_invocation");
        program_remember(program, program_emit(program, SpvOpIsHelperInvocationEXT,
                                               program->bool_type, NO_WORDS));
    } else {
        program_emit(program, SpvOpDemoteToHelperInvocation, 0, NO_WORDS);
    }
}

void program_stage_statement(Program *program) {
    if (program_is_in(program, GEOMETRY))
        program_emit(program,
                     random_one_in(program->random, 3) ? SpvOpEndPrimitive : SpvOpEmitVertex, 0,
                     NO_WORDS);
    else if (program_is_in(program, FRAGMENT))
        (random_one_in(program->random, 2) ? demote : differentiate)(program);
    else if (program_is_in(program, WITH_WORKGROUPS | CONTROL))
        program_barrier(program);
    else if (program_is_in(program, RAY_TRACING))
        program_ray_statement(program);
}

// The four orders and granularities of an interlock are consecutive modes.
bool program_stage_construct(Program *program) {
    const uint32_t first = SpvExecutionModePixelInterlockOrderedEXT,
                   last = SpvExecutionModeSampleInterlockUnorderedEXT;
    if (!program_is_in(program, FRAGMENT) || !program->style.has_intrinsics)
        return false;
    if (!program_find_mode(program, first, SpvExecutionModeShadingRateInterlockUnorderedEXT))
        program_add_mode(program, WORDS(first + random_below(program->random, last - first + 1)));
    program_emit(program, SpvOpBeginInvocationInterlockEXT, 0, NO_WORDS);
    program->budget++;
    program_statements(program, 2);
    program_emit(program, SpvOpEndInvocationInterlockEXT, 0, NO_WORDS);
    return true;
}

bool program_stage_exit(Program *program) {
    Random *random = program->random;
    if (program_is_in(program, FRAGMENT)) {
        bool terminates = random_one_in(random, 3) &&
                          build_support(program->builder, grammar_opcode(SpvOpTerminateInvocation));
        program_emit(program, terminates ? SpvOpTerminateInvocation : SpvOpKill, 0, NO_WORDS);
    } else if (program_is_in(program, ANY_HIT)) {
        build_capability(program->builder, SpvCapabilityRayTracingKHR);
        program_emit(program,
                     random_one_in(random, 2) ? SpvOpIgnoreIntersectionKHR : SpvOpTerminateRayKHR,
                     0, NO_WORDS);
    } else if (program_is_in(program, TASK)) {
        Id one = build_uint(program->builder, 1);
        Id groups = program_convert(program, program_index(program, 4).id, program->uint_type);
        program_emit(program, SpvOpEmitMeshTasksEXT, 0, WORDS(groups, one, one));
    }
    return program_is_in(program, FRAGMENT | ANY_HIT | TASK);
}
