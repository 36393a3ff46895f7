#include "oracles/oracle.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "oracles/crash.h"
#include "oracles/disagreements.h"
#include "oracles/noise.h"

#include <inttypes.h>

static bool (*const ORACLES[])(const Observation *, Fault *) = {
    crash_oracle,          oracle_accepts_invalid, oracle_versions_disagree,
    oracle_invalid_output, oracle_refuses_valid,   oracle_round_trip,
};

// The build is no part of the id, so a fault keeps its id when the tool is updated.
static void assign_id(const char *target, Fault *fault) {
    char key[sizeof fault->signature + 128];
    TEXT_FORMAT(key, "%s\n%s\n%s", target, fault->kind, fault->signature);
    TEXT_FORMAT(fault->id, "%012" PRIx64, hash_bytes(bytes_of_text(key)) >> 16);
}

bool oracle_judge(const Observation *observation, Fault *fault) {
    if (noise_is_exhaustion(observation) || noise_is_declared_gap(observation->tool))
        return false;
    for (size_t i = 0; i < COUNT_OF(ORACLES); i++) {
        if (ORACLES[i](observation, fault)) {
            fault->tool = observation->target;
            assign_id(observation->target, fault);
            return true;
        }
    }
    return false;
}
