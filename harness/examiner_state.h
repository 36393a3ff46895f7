// What the files of the examiner share: examiner.c appoints the witnesses and starts a run, which
// examiner_validator.c observes for a validator, and examiner_tool.c for any other tool.
#pragma once

#include "harness/examiner.h"
#include "harness/witness.h"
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

struct Examiner {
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
    Examination result;
    Patience patience;
    Outcome gated;
    Module module; // the input, once a validator has accepted it
    Breach breach;
};

ToolRequest examiner_own_request(const Examiner *examiner);
const Outcome *examiner_run_subject(Examiner *examiner);
void examiner_consult_checker(Examiner *examiner, Observation *seen);
void examiner_compare_features(Examiner *examiner, Witness *other, Observation *seen);

void examiner_observe_validator(Examiner *examiner, Observation *seen);
void examiner_observe_tool(Examiner *examiner, Observation *seen);
