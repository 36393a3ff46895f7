#include "campaign/groups/cause_key.h"

#include "campaign/findings/evidence.h"
#include "campaign/findings/place.h"
#include "harness/builds/catalog.h"

// A signature's key has the kind of fault for its place.
static Path key_of(const Finding *finding, const char *place, const char *trigger) {
    const Target *target = catalog_target(finding->target);
    return path_format("%s | %s | %s", target && target->family ? target->family : finding->target,
                       place, trigger);
}

Path cause_of_signature(const Finding *finding) {
    // A crash with no readable stack may be any crash.
    bool is_telling =
        *place_function(finding) || (*finding->signature && !evidence_is_crash(finding->kind));
    return is_telling ? key_of(finding, finding->kind, finding->signature)
                      : path_format("%s", finding->id);
}

void cause_add(Finding *finding, const char *place, const char *trigger, Path evidence) {
    finding_add_cause(finding, key_of(finding, place, trigger).text, evidence.text);
}
