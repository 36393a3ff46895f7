// The typed generator of programs.
#include "base/memory.h"
#include "mutators/spirv/spirv_mutator.h"
#include "tests/mutators/spirv/mutants.h"

#include <criterion/criterion.h>

enum { PROGRAMS = 200 };

// Returns how many of them are valid, and appends their disassembly to `text`.
static unsigned generate(Flavour flavour, const char *environment, Buffer *text) {
    Mutator *mutator = spirv_mutator_create(&(MutationMix){.flavour = flavour});
    Random random = {5};
    Mutant parent = {0}, program = {0};
    TEXT_COPY(parent.environment, environment);
    unsigned valid = 0;
    for (unsigned i = 0; i < PROGRAMS; i++) {
        cr_assert(mutate_once(mutator, mutation_named(mutator, "program-new"), &parent, &parent,
                              &random, &program));
        if (validate_mutant(&program)->verdict != VERDICT_ACCEPTED)
            continue;
        valid++;
        Buffer listing = disassemble(buffer_bytes(&program.bytes));
        buffer_append(text, listing.data, listing.size);
        buffer_free(&listing);
    }
    buffer_free(&program.bytes);
    mutator->destroy(mutator);
    return valid;
}

Test(programs, shaders_are_valid_for_vulkan_and_have_each_construct) {
    static const char *const constructs[] = {"OpEntryPoint GLCompute",
                                             "OpEntryPoint Fragment",
                                             "OpEntryPoint Vertex",
                                             "OpEntryPoint Geometry",
                                             "OpEntryPoint TessellationControl",
                                             "OpEntryPoint TessellationEvaluation",
                                             "OpEntryPoint MeshEXT",
                                             "RayPayloadKHR",
                                             "OpImageTexelPointer",
                                             "PhysicalStorageBuffer",
                                             "RowMajor",
                                             "OpLoopMerge",
                                             "OpPhi",
                                             "OpSwitch",
                                             "OpFunctionCall",
                                             "OpReturnValue",
                                             "OpSpecConstantOp",
                                             "OpImageSample",
                                             "OpCopyMemory|OpCopyLogical",
                                             "OpConstant %(u?char|u?short|half)",
                                             "OpConstant %(u?long|double)",
                                             "DebugDeclare",
                                             "OpMatrixTimes"};
    Buffer text = {0};
    cr_expect_geq(generate(FLAVOUR_SHADER, "vulkan1.3", &text), PROGRAMS * 9 / 10);
    for (size_t i = 0; i < COUNT_OF(constructs); i++)
        cr_expect_gt(count_matches(buffer_text(&text), constructs[i]), 0, "%s", constructs[i]);
    buffer_free(&text);
}

Test(programs, kernels_are_valid) {
    Buffer text = {0};
    unsigned valid = generate(FLAVOUR_KERNEL, "", &text);
    cr_expect_geq(valid, PROGRAMS * 9 / 10);
    cr_expect_eq(count_matches(buffer_text(&text), "OpEntryPoint Kernel"), valid);
    buffer_free(&text);
}
