// Compiles the GLSL that a tool writes, and runs the result beside the input.
#include "oracles/oracle.h"
#include "base/clock.h"
#include "oracles/glsl/sampler.h"
#include "oracles/glsl/uncompilable.h"
#include "oracles/glsl/wrong_glsl.h"
#include "oracles/wrong_code/compare.h"

typedef struct {
    UncompilableGlsl uncompilable; // first: see uncompilable_glsl_of()
    WrongGlsl wrong;
} Evidence;

static GlslChoice choose(const Observation *observation, const GlslSource *source) {
    if (!source->stage || (observation->may_sample && !glsl_dialect_exists(source))) {
        comparison_note_obstacle(observation, "there is no such GLSL for the stage");
        return GLSL_SKIP;
    }
    GlslChoice choice = observation->may_sample
                            ? glsl_sampler_choose(observation->glsl_sampler, source)
                            : GLSL_COMPILE;
    if (choice == GLSL_SKIP)
        comparison_note_obstacle(observation, "the GLSL is not in the sample");
    return choice;
}

static void examine(const Observation *observation, Evidence *evidence) {
    GlslSource source = glsl_source(observation);
    GlslChoice choice = choose(observation, &source);
    if (choice == GLSL_SKIP)
        return;
    bool is_comparable = glsl_is_comparable(observation, &source);
    if (choice == GLSL_COMPILE_IF_COMPARABLE && !is_comparable) {
        comparison_note_obstacle(observation, "the GLSL is not in the sample");
        return;
    }
    const Outcome *compilation = glsl_compile(observation, &source);
    if (outcome_is(compilation, VERDICT_REJECTED)) {
        comparison_note_obstacle(observation, "output: it does not compile");
        evidence->uncompilable = uncompilable_glsl_examine(observation, source, compilation);
    } else if (compilation && is_comparable) {
        evidence->wrong = wrong_glsl_find(observation, source, compilation);
    }
}

static void gather(const Observation *observation, void *evidence) {
    double start = clock_now();
    examine(observation, evidence);
    observation->comparison->seconds = clock_now() - start;
}

static void judge(const Observation *observation, const void *gathered, Judgement *judgement) {
    const Evidence *evidence = gathered;
    Fault fault;
    if (evidence->uncompilable.refusal)
        uncompilable_glsl_describe(observation, &evidence->uncompilable, &fault);
    else if (evidence->wrong.miscompilation)
        wrong_glsl_describe(observation, &evidence->wrong, &fault);
    else
        return;
    judgement_add(judgement, &fault);
}

static void stock_steps(const Observation *observation, const Fault *fault, StockPlan *plan) {
    const Evidence *evidence = fault->evidence;
    plan_input_validation(plan, observation);
    if (!fault->miscompilation) {
        plan_subject(plan, observation);
        plan_glsl_compilation(plan, observation, &evidence->uncompilable.source, fault->complaint);
        return;
    }
    plan_right_run(plan, observation, fault->miscompilation);
    plan_subject(plan, observation);
    plan_glsl_compilation(plan, observation, &evidence->wrong.source, &OUTCOME_ACCEPTED);
    plan_wrong_run(plan, observation, fault->miscompilation);
}

const Oracle oracle_glsl = {
    .name = "glsl",
    .applies = observation_has_glsl,
    .gather = gather,
    .evidence_size = sizeof(Evidence),
    .judge = judge,
    .stock_steps = stock_steps,
};
