// This build of the validator accepts a module that another build rejects. The finding belongs to
// the build that accepts, so each disagreement is reported once.
#include "base/hash.h"
#include "base/text.h"
#include "oracles/message.h"
#include "oracles/oracle.h"

// While the newest validator is fuzzed, one in so many accepted inputs goes to an older one.
enum { SAMPLE_ODDS = 8 };

typedef struct {
    ReferenceTool *tool;
    const Outcome *outcome;
} Opinion;

typedef struct {
    Opinion *opinions; // newest first
    size_t count;
} Evidence;

// Where the checker objects, the fault is already known by its rule.
static bool applies(const Observation *observation) {
    return observation->profile->is_validator && !observation->breach &&
           observation->tool->verdict == VERDICT_ACCEPTED;
}

static bool rejects(const Observation *observation, Opinion *opinion) {
    ReferenceRequest request = {.input = observation->input,
                                .environment = observation->environment,
                                .flags = observation->flags};
    if (!opinion->outcome)
        opinion->outcome = opinion->tool->run(opinion->tool, &request);
    return outcome_is(opinion->outcome, VERDICT_REJECTED);
}

static bool sample_rejects(const Observation *observation, Evidence *evidence) {
    if (!evidence->count)
        return false;
    size_t drawn = hash_bytes(observation->input) % (SAMPLE_ODDS * evidence->count);
    return drawn < evidence->count && rejects(observation, &evidence->opinions[drawn]);
}

// The newest validator is compared with the older releases, and any other build with the newest.
static void gather(const Observation *observation, void *gathered) {
    Evidence *evidence = gathered;
    const ReferenceList *references = &observation->references;
    evidence->opinions = ARENA_ARRAY(observation->arena, Opinion, references->count);
    ReferenceTool *newest = observation_reference(observation, ROLE_VALIDATOR);
    if (!newest->is_subject) {
        evidence->opinions[evidence->count++] = (Opinion){newest, observation->input_check};
        return;
    }
    for (size_t i = 0; i < references->count; i++)
        if (text_equal(references->items[i]->role, ROLE_OLDER_VALIDATOR))
            evidence->opinions[evidence->count++].tool = references->items[i];
    if (observation->may_sample && !sample_rejects(observation, evidence))
        return;
    // The newest release that rejects the module says where the change lies.
    for (size_t i = 0; i < evidence->count; i++)
        if (rejects(observation, &evidence->opinions[i]))
            return;
}

// Nothing here says which of two releases is right, and the newer one usually is. A user's own
// build that accepts more than the newest release has lost a check, unless that was the intent.
static unsigned rank_of(const Observation *observation, const ReferenceTool *other) {
    if (other->is_newer)
        return RANK_LOWEST;
    return !observation->is_release && text_equal(other->role, ROLE_VALIDATOR) ? 1 : 3;
}

static Fault describe(const Observation *observation, const Opinion *opinion) {
    const ReferenceTool *other = opinion->tool;
    const char *message = opinion->outcome->message, *age = other->is_newer ? "newer" : "older";
    char line[MESSAGE_LINE_SIZE];
    Fault fault = {.kind = KIND_VERSIONS_DISAGREE,
                   .rank = rank_of(observation, other),
                   .complaint = opinion->outcome,
                   .reference = opinion->tool};
    TEXT_FORMAT(fault.signature, "the %s rejects: %s", age, message_gist(message, line));
    TEXT_FORMAT(fault.title, "Accepts what the %s %s rejects: %s", age, other->build,
                message_headline(message, line));
    TEXT_FORMAT(fault.detail, "%s accepts the module. %s rejects it: %s\n%s", observation->build,
                other->build, message,
                other->is_newer ? "That is usually a fix."
                                : "Either the older build was wrong, or a check was lost.");
    return fault;
}

static void judge(const Observation *observation, const void *gathered, Judgement *judgement) {
    const Evidence *evidence = gathered;
    for (size_t i = 0; i < evidence->count; i++) {
        if (!outcome_is(evidence->opinions[i].outcome, VERDICT_REJECTED))
            continue;
        Fault fault = describe(observation, &evidence->opinions[i]);
        judgement_add(judgement, &fault);
        return;
    }
}

static void stock_steps(const Observation *observation, const Fault *fault, StockPlan *plan) {
    plan_verdicts(plan, observation, fault->reference, fault->complaint);
}

const Oracle oracle_versions_disagree = {
    .name = "versions-disagree",
    .applies = applies,
    .gather = gather,
    .evidence_size = sizeof(Evidence),
    .judge = judge,
    .stock_steps = stock_steps,
};
