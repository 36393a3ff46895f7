#include "harness/targets/cross/known_stages.h"

#include "base/text.h"
#include "harness/targets/cross/cross.h"
#include "harness/targets/cross/known_opcodes.h"

static bool backend_has_stage(spvc_backend backend, uint32_t stage) {
    if (backend == SPVC_BACKEND_JSON)
        return true;
    switch (stage) {
    case SpvExecutionModelVertex:
    case SpvExecutionModelFragment:
    case SpvExecutionModelGLCompute:
        return true;
    case SpvExecutionModelTessellationControl:
    case SpvExecutionModelTessellationEvaluation:
        return backend != SPVC_BACKEND_HLSL;
    case SpvExecutionModelGeometry:
        return backend == SPVC_BACKEND_GLSL || backend == SPVC_BACKEND_CPP;
    case SpvExecutionModelMeshEXT:
        return backend == SPVC_BACKEND_GLSL || backend == SPVC_BACKEND_HLSL;
    case SpvExecutionModelKernel:
        return backend == SPVC_BACKEND_MSL;
    case SpvExecutionModelTaskNV:
    case SpvExecutionModelMeshNV:
        return false;
    default:
        return backend == SPVC_BACKEND_GLSL;
    }
}

// The first entry point is the default. If the flags choose one, every candidate must lack it.
bool cross_build_lacks_stage(const char *build, const char *flags, const Module *module) {
    if (!text_equal(build, CROSS_DESCRIBED_BUILD))
        return false;
    FlagList list;
    cross_read_flags(flags, &list);
    bool chooses = flags_find(&list, "--entry") || flags_find(&list, "--stage");
    const Instruction *first = module_find(module, SpvOpEntryPoint);
    for (const Instruction *each = first; instruction_is(each, SpvOpEntryPoint);
         each = chooses ? each->next : NULL)
        if (backend_has_stage(cross_backend(&list), instruction_operand(each, 0)))
            return false;
    return first != NULL;
}
