#include "engine/mutators.h"

#include "engine/remote_mutator.h"
#include "mutators/assembly/assembly_mutator.h"
#include "mutators/bundle/bundle_mutator.h"
#include "mutators/spirv/spirv_mutator.h"

Mutator *mutators_open(const Subject *subject, Error *error) {
    const Target *target = subject->target;
    if (target_takes_bundles(target))
        return bundle_mutator_create(spirv_mutator_create(&target->mix));
    if (target->language == LANGUAGE_SPIRV)
        return spirv_mutator_create(&target->mix);
    if (target->language == LANGUAGE_SPIRV_TEXT)
        return assembly_mutator_create();
    return remote_mutator_open(target->mutator_service, &subject->build, error);
}
