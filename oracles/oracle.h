// Oracles: what happened in, verdict out. They run nothing themselves.
#pragma once

#include "mutators/mutator.h"
#include "oracles/fault.h"
#include "oracles/outcome.h"

#include <string.h>

// The inputs on which a tool's maintainers care about a crash.
typedef enum { CARES_ANY_INPUT, CARES_VALID_FIRST, CARES_VALID_ONLY } Cares;

typedef struct Breach Breach; // see oracles/checker/checker.h

// Another build of the validator, on the same input.
typedef struct {
    const Outcome *outcome;
    const char *build;
    bool is_newer;
    bool is_outdated; // an older release whose rejection says nothing against this build
} Peer;

// One input, and all that the harness saw of it. Outcomes that were not gathered are NULL.
struct Observation {
    const char *target;
    const char *build;
    Language language;
    Cares cares;
    Bytes input;
    const char *environment;
    const char *flags;
    bool is_validator;
    bool is_spirv_tools;
    Validity input_validity;
    const Outcome *tool;
    const Outcome *input_check; // the newest validator on the input, or the tool if it is one
    const Breach *breach;       // the checker's objection to an input that a validator accepts
    Peer peer;
    // The input uses an extension that only one of the two builds of SPIRV-Tools involved knows.
    bool lacks_feature;
    const char *consumer_environment; // the one that the tool is made for
    const Outcome *consumer_check;    // the newest validator on the input, in that environment
    const Outcome *output_check;      // the newest validator on the output
    char guilty_pass[64];             // what made the module invalid, such as a pass, or ""
    const Outcome *reassembly;        // the assembler on the disassembler's text
};

static inline bool outcome_is(const Outcome *outcome, Verdict verdict) {
    return outcome && outcome->verdict == verdict;
}

static inline bool input_holds(const Observation *observation, const char *text) {
    return memmem(observation->input.data, observation->input.size, text, strlen(text)) != NULL;
}

// Valid, and also in the environment that the tool is made for, if that was asked.
static inline bool input_suits_tool(const Observation *observation) {
    return observation->input_validity == VALIDITY_VALID &&
           (!observation->consumer_check ||
            outcome_is(observation->consumer_check, VERDICT_ACCEPTED));
}

// Asks each oracle in turn, and returns the first fault.
bool oracle_judge(const Observation *observation, Fault *fault);
