#include "oracles/oracle.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "oracles/crash.h"

#include <inttypes.h>

static const Oracle ORACLES[] = {
    crash_oracle,
};

// The build is no part of the id, so a fault keeps its id when the tool is updated.
static void assign_id(const char *target, Fault *fault) {
    char key[sizeof fault->signature + 128];
    TEXT_FORMAT(key, "%s\n%s\n%s", target, fault->kind, fault->signature);
    TEXT_FORMAT(fault->id, "%012" PRIx64, hash_bytes(bytes_of_text(key)) >> 16);
}

bool oracle_judge(const Observation *observation, Fault *fault) {
    for (size_t i = 0; i < COUNT_OF(ORACLES); i++) {
        if (ORACLES[i](observation, fault)) {
            assign_id(observation->target, fault);
            return true;
        }
    }
    return false;
}
