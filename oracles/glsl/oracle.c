// Compiles the GLSL that a tool writes.
#include "oracles/oracle.h"
#include "base/text.h"
#include "oracles/glsl/sampler.h"
#include "oracles/glsl/uncompilable.h"

typedef struct {
    UncompilableGlsl uncompilable; // first: see uncompilable_glsl_of()
    GlslSource source;
} Evidence;

static void note_obstacle(const Observation *observation, const char *obstacle) {
    TEXT_COPY(observation->comparison->obstacle, obstacle);
}

// Why the output is not compiled, or NULL.
static const char *reason_to_skip(const Observation *observation, const GlslSource *source) {
    if (!source->stage)
        return "GLSL has no stage for the entry point";
    if (!observation->may_sample)
        return NULL;
    if (!glsl_dialect_exists(source))
        return "the settings name no GLSL that has the stage";
    GlslChoice choice = glsl_sampler_choose(observation->glsl_sampler, source);
    return choice == GLSL_COMPILE ? NULL : "the GLSL is not in the sample";
}

static void gather(const Observation *observation, void *gathered) {
    Evidence *evidence = gathered;
    evidence->source = glsl_source(observation);
    const char *reason = reason_to_skip(observation, &evidence->source);
    if (reason) {
        note_obstacle(observation, reason);
        return;
    }
    const Outcome *compilation = glsl_compile(observation, &evidence->source);
    if (outcome_is(compilation, VERDICT_REJECTED)) {
        note_obstacle(observation, "the GLSL does not compile");
        evidence->uncompilable =
            uncompilable_glsl_examine(observation, evidence->source, compilation);
    }
}

static void judge(const Observation *observation, const void *gathered, Judgement *judgement) {
    const Evidence *evidence = gathered;
    Fault fault;
    if (!evidence->uncompilable.refusal)
        return;
    uncompilable_glsl_describe(observation, &evidence->uncompilable, &fault);
    judgement_add(judgement, &fault);
}

static void stock_steps(const Observation *observation, const Fault *fault, StockPlan *plan) {
    const Evidence *evidence = fault->evidence;
    stock_steps_on_valid_input(observation, fault, plan);
    plan_glsl_compilation(plan, observation, &evidence->source, fault->complaint);
}

const Oracle oracle_glsl = {
    .name = "glsl",
    .applies = observation_has_glsl,
    .gather = gather,
    .evidence_size = sizeof(Evidence),
    .judge = judge,
    .stock_steps = stock_steps,
};
