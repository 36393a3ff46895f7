#include "engine/mutators.h"

#include "engine/remote_mutator.h"
#include "mutators/assembly/assembly_mutator.h"
#include "mutators/spirv/spirv_mutator.h"

Mutator *mutators_open(const Subject *subject, Error *error) {
    const Target *target = subject->target;
    if (target->language == LANGUAGE_SPIRV)
        return spirv_mutator_create(&target->mix);
    if (target->language == LANGUAGE_SPIRV_TEXT)
        return assembly_mutator_create();
    const char *service = target->language == LANGUAGE_LLVM ? "llvm-mutator" : "mlir-mutator";
    return remote_mutator_open(catalog_target(service), &subject->build, error);
}
