#include "harness/mutators.h"

#include "harness/remote_mutator.h"
#include "mutators/spirv/spirv_mutator.h"

Mutator *mutators_open(const Subject *subject, Error *error) {
    const Target *target = subject->target;
    if (target->language == LANGUAGE_SPIRV)
        return spirv_mutator_create(&target->mix);
    if (target->language == LANGUAGE_LLVM)
        return remote_mutator_open(catalog_target("llvm-mutator"), &subject->build, error);
    if (target->language == LANGUAGE_MLIR)
        return remote_mutator_open(catalog_target("mlir-mutator"), &subject->build, error);
    fail(error, "%s: no mutators for its language", target->name);
    return NULL;
}
