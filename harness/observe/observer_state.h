// What the files of the observer share: observer.c appoints the witnesses and starts a run, which
// observer_validator.c observes for a validator, and observer_tool.c for any other tool.
#pragma once

#include "harness/observe/observer.h"
#include "harness/observe/reference_tool.h"
#include "oracles/checker/checker.h"

enum { OLDER_VALIDATORS_MAX = 6 };

// An outcome lasts until its witness runs again, so the newest validator has several roles.
typedef enum {
    INPUT_VALIDATOR,
    OUTPUT_VALIDATOR,
    SPARE_VALIDATOR, // for the consumer's environment, or the module after some of the passes
    OWN_VALIDATOR,   // of the subject's build of SPIRV-Tools; never run, only read
    OWN_ASSEMBLER,
    OWN_OPTIMIZER,    // without coverage, which prefixes of the passes would disturb
    OLDER_VALIDATORS, // if the subject is the newest
    ROLE_COUNT = OLDER_VALIDATORS + OLDER_VALIDATORS_MAX,
} Role;

struct Observer {
    Subject subject;
    Runner *runner;
    Witness witnesses[ROLE_COUNT];
    bool is_spirv_tools;
    bool emits_spirv;
    bool is_validator;
    bool is_newest_validator;
    Witness *first_peer;
    size_t peer_count;
    bool peer_is_newer;

    // The run in progress.
    RunResult result;
    RunMode mode;
    Outcome gated;
    Module module; // the input, once a validator has accepted it
    Breach breach;
};

ToolRequest observer_own_request(const Observer *observer);
const Outcome *observer_run_subject(Observer *observer);
void observer_consult_checker(Observer *observer, Observation *seen);
void observer_compare_features(Observer *observer, Witness *other, Observation *seen);

void observer_observe_validator(Observer *observer, Observation *seen);
void observer_observe_tool(Observer *observer, Observation *seen);
