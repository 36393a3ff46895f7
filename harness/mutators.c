#include "harness/mutators.h"

#include "mutators/spirv/spirv_mutator.h"

Mutator *mutators_open(const Subject *subject, Error *error) {
    const Target *target = subject->target;
    if (target->language == LANGUAGE_SPIRV)
        return spirv_mutator_create(&target->mix);
    fail(error, "%s: no mutators for its language", target->name);
    return NULL;
}
