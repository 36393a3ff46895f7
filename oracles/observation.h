// One input, and what the subject did with it.
#pragma once

#include "base/error.h"
#include "mutators/mutator.h"
#include "oracles/reference_tool.h"
#include "spirv/module.h"

#include <string.h>

// The inputs on which a tool's maintainers care about a crash.
typedef enum { CARES_ANY_INPUT, CARES_VALID_FIRST, CARES_VALID_ONLY } Cares;

typedef struct Breach Breach;           // see oracles/checker/checker.h
typedef struct GlslSampler GlslSampler; // see oracles/glsl/sampler.h
typedef struct Profile Profile;         // see oracles/profile.h
typedef struct RunPair RunPair;         // see oracles/wrong_code/compare.h

// What came of comparing the results of the input and of its output. Zero if nobody tried.
typedef struct {
    bool has_verdict;
    char obstacle[96]; // why not; campaigns count by this text, so it holds nothing of the input
    double seconds;    // by the clock, with all that the oracle ran
} ComparisonNote;

typedef struct {
    const char *target;
    const char *build;
    bool is_release; // as opposed to a user's own build
    Language language;
    Cares cares;
    const Profile *profile;
    ReferenceList references;

    Bytes input;
    const char *environment;
    const char *flags;
    // The validator's flags under which the input, and the output, must be valid.
    const char *input_flags;
    const char *output_flags;
    // In the fuzzing loop an oracle may look at only some inputs, chosen by their bytes.
    bool may_sample;
    GlslSampler *glsl_sampler;

    const Outcome *tool;
    Validity input_validity;
    const Outcome *input_check; // the newest validator on a SPIR-V input, or the tool if it is one
    const Module *module;       // that input, if a validator accepts it
    const Breach *breach;       // the checker's objection to that module

    Arena *arena;   // for what must last until the next run
    Error *problem; // says why a check could not be made
    RunPair *runs;
    ComparisonNote *comparison;
} Observation;

// The first tool in that role, or NULL.
ReferenceTool *observation_reference(const Observation *observation, const char *role);
// The newest validator's outcome. NULL if it could not run.
const Outcome *observation_validate(const Observation *observation, Bytes module,
                                    const char *environment, const char *flags);
// The baseline's outcome on the input. There must be one; NULL if it could not run.
const Outcome *observation_run_baseline(const Observation *observation);

static inline bool outcome_is(const Outcome *outcome, Verdict verdict) {
    return outcome && outcome->verdict == verdict;
}

static inline bool bytes_hold(Bytes bytes, const char *text) {
    return bytes.size && memmem(bytes.data, bytes.size, text, strlen(text));
}
