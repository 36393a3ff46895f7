#include "campaign/groups/cause_key.h"

#include "campaign/findings/evidence.h"
#include "campaign/findings/place.h"
#include "harness/builds/catalog.h"
#include "mutators/input_features/constructs.h"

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
    // One that a flaw of its input explains says nothing of a target that gets valid input.
    is_telling &= finding->input_valid || !finding->needs.count;
    return is_telling ? key_of(finding, finding->kind, finding->signature)
                      : path_format("%s", finding->id);
}

void cause_add(Finding *finding, const char *place, const char *trigger, Path evidence) {
    finding_add_cause(finding, key_of(finding, place, trigger).text, evidence.text);
}

// With a second builtin in the input, either may be the one at fault.
void cause_add_only_builtin(Finding *finding, const Target *target,
                            const TextList *rare_constructs) {
    const char *builtin = NULL;
    size_t count = 0;
    for (size_t i = 0; target->language == LANGUAGE_LLVM && i < rare_constructs->count; i++)
        if (construct_is_named_in_llvm(rare_constructs->items[i]) && !count++)
            builtin = construct_family(rare_constructs->items[i]);
    if (count == 1 && finding->rank <= 2 && !finding->needs.count)
        cause_add(finding, target->name, path_format("mishandles %s", builtin).text,
                  path_format("%s mishandles %s, the only builtin that either input needs",
                              target->name, builtin));
}
