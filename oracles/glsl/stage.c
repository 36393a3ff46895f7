#include "oracles/glsl/stage.h"

#include "base/memory.h"
#include "base/text.h"
#include "spirv/grammar.h"

enum { NEVER = 1000 };

const GlslStage GLSL_STAGES[] = {
    {"vert", SpvExecutionModelVertex, 110, 100},
    {"tesc", SpvExecutionModelTessellationControl, 150, 310},
    {"tese", SpvExecutionModelTessellationEvaluation, 150, 310},
    {"geom", SpvExecutionModelGeometry, 150, 310},
    {"frag", SpvExecutionModelFragment, 110, 100},
    {"comp", SpvExecutionModelGLCompute, 420, 310},
    {"rgen", SpvExecutionModelRayGenerationKHR, 460, NEVER},
    {"rint", SpvExecutionModelIntersectionKHR, 460, NEVER},
    {"rahit", SpvExecutionModelAnyHitKHR, 460, NEVER},
    {"rchit", SpvExecutionModelClosestHitKHR, 460, NEVER},
    {"rmiss", SpvExecutionModelMissKHR, 460, NEVER},
    {"rcall", SpvExecutionModelCallableKHR, 460, NEVER},
    {"task", SpvExecutionModelTaskEXT, 450, 320},
    {"mesh", SpvExecutionModelMeshEXT, 450, 320},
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
