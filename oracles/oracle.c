#include "oracles/oracle.h"

#include "base/hash.h"
#include "base/text.h"
#include "oracles/suppression_switch.h"

#include <inttypes.h>

#define ORACLES(ROW)                                                                               \
    ROW(crash)                                                                                     \
    ROW(internal_error)                                                                            \
    ROW(accepts_invalid)                                                                           \
    ROW(changed_verdict)                                                                           \
    ROW(versions_disagree)                                                                         \
    ROW(invalid_ir)                                                                                \
    ROW(invalid_spirv)                                                                             \
    ROW(glsl)                                                                                      \
    ROW(refuses_valid)                                                                             \
    ROW(driver_wrong_code)                                                                         \
    ROW(wrong_code)                                                                                \
    ROW(changed_result)                                                                            \
    ROW(round_trip)

#define DECLARATION(name) extern const Oracle oracle_##name;
#define ADDRESS(name) &oracle_##name,
ORACLES(DECLARATION)
static const Oracle *const ORACLE_TABLE[] = {ORACLES(ADDRESS) NULL};

// The build is no part of the id, so a fault keeps its id when the tool is updated.
static void assign_id(Fault *fault) {
    char key[sizeof fault->signature + 128];
    TEXT_FORMAT(key, "%s\n%s\n%s", fault->tool, fault->kind, fault->signature);
    TEXT_FORMAT(fault->id, "%012" PRIx64, hash_bytes(bytes_of_text(key)) >> 16);
}

const char *oracles_doubt(const Observation *observation) {
    if (observation->input_validity != VALIDITY_VALID)
        return NULL;
    if (*observation->tool->doubt)
        return observation->tool->doubt;
    return observation->profile->doubt ? observation->profile->doubt(observation) : NULL;
}

static const Suppression *suppression_covering(const Observation *observation, const Fault *fault) {
    const Suppression *const *each = observation->profile->suppressions;
    for (; each && *each; each++)
        if (suppression_is_on(*each) && (*each)->covers(observation, fault))
            return *each;
    return NULL;
}

void judgement_doubt(const Judgement *judgement, Fault *fault, const char *doubt) {
    size_t length = strlen(fault->detail);
    (void)snprintf(fault->detail + length, sizeof fault->detail - length,
                   "\nThe input is accepted as valid, but %s.", doubt);
    const Oracle *oracle = judgement->oracle;
    fault->rank =
        oracle->doubtful_rank ? oracle->doubtful_rank(judgement->observation) : RANK_LOWEST;
}

// A tool that takes any input, such as the validator, is there to read what no producer writes.
static const char *doubt_or_unwritten_feature(const Observation *observation) {
    const char *doubt = oracles_doubt(observation);
    if (doubt || observation->input_validity != VALIDITY_VALID ||
        observation->cares == CARES_ANY_INPUT)
        return doubt;
    const InputFeature *feature =
        input_feature_unwritten(observation->language, observation->input, observation->module);
    return feature ? arena_format(observation->arena, "it has %s, which producers do not write",
                                  feature->name)
                   : NULL;
}

bool judgement_add(Judgement *judgement, Fault *fault) {
    const Observation *observation = judgement->observation;
    fault->oracle = judgement->oracle;
    fault->evidence = judgement->evidence;
    fault->tool = fault->tool ? fault->tool : observation->target;
    fault->complaint = fault->complaint ? fault->complaint : observation->tool;
    if (observation->profile->classify)
        observation->profile->classify(observation, fault);
    assign_id(fault);
    fault->suppression = suppression_covering(observation, fault);
    // A doubt may cost a run of the validator, and suppressed faults are frequent.
    const char *doubt = fault->suppression && observation->may_sample
                            ? NULL
                            : doubt_or_unwritten_feature(observation);
    if (doubt)
        judgement_doubt(judgement, fault, doubt);
    fault_list_add(fault->suppression ? judgement->suppressed : judgement->faults, fault);
    return !fault->suppression;
}

void stock_steps_on_valid_input(const Observation *observation, const Fault *fault,
                                StockPlan *plan) {
    (void)fault;
    plan_input_validation(plan, observation);
    plan_subject(plan, observation);
}

void oracles_judge(const Observation *observation, FaultList *faults, FaultList *suppressed) {
    faults->count = suppressed->count = 0;
    for (const Oracle *const *row = ORACLE_TABLE; *row; row++) {
        const Oracle *oracle = *row;
        if (!oracle->applies(observation))
            continue;
        void *evidence = NULL;
        if (oracle->gather) {
            evidence = arena_allocate(observation->arena, oracle->evidence_size);
            oracle->gather(observation, evidence);
        }
        oracle->judge(observation, evidence,
                      &(Judgement){faults, suppressed, observation, oracle, evidence});
    }
}

StockPlan oracles_stock_plan(const Observation *observation, const Fault *fault) {
    StockPlan plan = {0};
    if (fault && fault->oracle->stock_steps)
        fault->oracle->stock_steps(observation, fault, &plan);
    else
        plan_subject(&plan, observation);
    return plan;
}
