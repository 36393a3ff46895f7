#include "oracles/glsl/stage.h"

#include "base/memory.h"
#include "base/text.h"
#include "spirv/grammar.h"

const GlslStage GLSL_STAGES[] = {
    {"vert", SpvExecutionModelVertex},
    {"tesc", SpvExecutionModelTessellationControl},
    {"tese", SpvExecutionModelTessellationEvaluation},
    {"geom", SpvExecutionModelGeometry},
    {"frag", SpvExecutionModelFragment},
    {"comp", SpvExecutionModelGLCompute},
    {"rgen", SpvExecutionModelRayGenerationKHR},
    {"rint", SpvExecutionModelIntersectionKHR},
    {"rahit", SpvExecutionModelAnyHitKHR},
    {"rchit", SpvExecutionModelClosestHitKHR},
    {"rmiss", SpvExecutionModelMissKHR},
    {"rcall", SpvExecutionModelCallableKHR},
    {"task", SpvExecutionModelTaskEXT},
    {"mesh", SpvExecutionModelMeshEXT},
};

const GlslStage *glsl_stage_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(GLSL_STAGES); i++)
        if (text_equal(GLSL_STAGES[i].name, name))
            return &GLSL_STAGES[i];
    return NULL;
}

const GlslStage *glsl_stage_of(uint32_t execution_model) {
    for (size_t i = 0; i < COUNT_OF(GLSL_STAGES); i++)
        if (GLSL_STAGES[i].execution_model == execution_model)
            return &GLSL_STAGES[i];
    return NULL;
}
