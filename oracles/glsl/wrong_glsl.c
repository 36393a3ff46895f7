#include "oracles/glsl/wrong_glsl.h"

#include "base/text.h"
#include "oracles/glsl/cause.h"
#include "oracles/glsl/unfolded.h"
#include "oracles/wrong_code/compare.h"

// The compiled module's one entry point is compared with the first of its stage.
static bool has_rival_entry_point(const Instruction *entry_point) {
    for (const Instruction *each = entry_point->next; instruction_is(each, SpvOpEntryPoint);
         each = each->next)
        if (instruction_operand(each, 0) == instruction_operand(entry_point, 0))
            return true;
    return instruction_is(entry_point->previous, SpvOpEntryPoint);
}

static bool has_several_sets(const Module *module) {
    FOR_EACH_INSTRUCTION (each, module)
        if (each->opcode == SpvOpDecorate &&
            instruction_operand(each, 1) == SpvDecorationDescriptorSet &&
            instruction_operand(each, 2) != 0)
            return true;
    return false;
}

// In GLSL each invocation initializes its own vertex, and the interpreter runs only one.
static bool initializes_other_vertices(const Module *module, const Instruction *entry_point) {
    if (instruction_operand(entry_point, 0) != SpvExecutionModelTessellationControl)
        return false;
    FOR_EACH_INSTRUCTION (each, module)
        if (each->opcode == SpvOpVariable &&
            instruction_operand(each, 2) == SpvStorageClassOutput && instruction_operand(each, 3))
            return true;
    return false;
}

// GLSL leaves it undefined for a negative operand, and the interpreter works out constants before
// it knows that the stricter rules apply.
static bool has_constant_signed_remainder(const Module *module) {
    FOR_EACH_INSTRUCTION (each, module)
        if (each->opcode == SpvOpSpecConstantOp && (instruction_operand(each, 2) == SpvOpSMod ||
                                                    instruction_operand(each, 2) == SpvOpSRem))
            return true;
    return false;
}

static const char *obstacle_to_comparison(const Observation *observation,
                                          const GlslRequest *request) {
    if (request->deliberate_change)
        return request->deliberate_change;
    if (has_rival_entry_point(request->entry_point))
        return "the GLSL is of one entry point among several";
    if (initializes_other_vertices(observation->module, request->entry_point))
        return "other invocations initialize the outputs";
    if (has_constant_signed_remainder(observation->module))
        return "a specialization constant is a signed remainder";
    if (!request->is_vulkan && has_several_sets(observation->module))
        return "on purpose: GLSL for OpenGL has no descriptor sets";
    return NULL;
}

bool glsl_is_comparable(const Observation *observation, const GlslSource *source) {
    const char *obstacle = obstacle_to_comparison(observation, &source->request);
    if (obstacle)
        comparison_note_obstacle(observation, "%s", obstacle);
    return !obstacle && wrong_code_has_result(observation, observation->input, true);
}

static UnfoldedResult try_unfolded(const Observation *observation, const GlslSource *source) {
    GlslSource unfolded = glsl_unfolded(observation, *source);
    const Outcome *compilation = glsl_compile(observation, &unfolded);
    if (!outcome_is(compilation, VERDICT_ACCEPTED))
        return UNFOLDED_UNKNOWN;
    if (wrong_code_compare(observation, observation->input, compilation->output, true))
        return UNFOLDED_WRONG;
    return observation->comparison->has_verdict ? UNFOLDED_RIGHT : UNFOLDED_UNKNOWN;
}

// glslang makes no module of ES for OpenGL. Under Vulkan's rules the same text means the same,
// and fails where a resource has lost its binding or location, which no result could be told by.
static const Outcome *compile_for_vulkan(const Observation *observation, GlslSource *source) {
    source->request.is_vulkan = true;
    return glsl_dialect_exists(source) ? glsl_compile(observation, source) : NULL;
}

WrongGlsl wrong_glsl_find(const Observation *observation, GlslSource source,
                          const Outcome *compilation) {
    if (!source.request.is_vulkan)
        compilation = compile_for_vulkan(observation, &source);
    if (!outcome_is(compilation, VERDICT_ACCEPTED)) {
        comparison_note_obstacle(observation, "output: this GLSL for OpenGL gives no module");
        return (WrongGlsl){0};
    }
    Miscompilation *found =
        wrong_code_compare(observation, observation->input, compilation->output, true);
    if (!found)
        return (WrongGlsl){0};
    if (!outcome_is(observation_validate(observation, compilation->output, "", ""),
                    VERDICT_ACCEPTED)) {
        comparison_note_obstacle(observation, "output: it is invalid");
        return (WrongGlsl){0};
    }
    found->lines = source.text;
    WrongGlsl glsl = {found, source, .unfolded = try_unfolded(observation, &source)};
    glsl.operation = glsl.unfolded == UNFOLDED_RIGHT
                         ? "glslang's constant folding"
                         : glsl_wrong_operation(observation, source, found);
    comparison_note_verdict(observation);
    return glsl;
}

void wrong_glsl_describe(const Observation *observation, const WrongGlsl *glsl, Fault *fault) {
    static const char *const reasons[] = {
        [UNFOLDED_UNKNOWN] = "Either the GLSL is wrong, or glslang folds its constants wrongly.",
        [UNFOLDED_RIGHT] = "The GLSL is right, and glslang folds its constants wrongly: the result "
                           "is right once each literal L is written as (0, L).",
        [UNFOLDED_WRONG] = "The result is also wrong in a form of the GLSL that glslang cannot "
                           "fold, so the GLSL itself is wrong.",
    };
    miscompilation_describe(glsl->miscompilation, "", glsl->operation, fault);
    fault->reference = observation_reference(observation, ROLE_GLSL_COMPILER);
    TEXT_COPY(fault->detail,
              arena_format(observation->arena, "%s %s", fault->detail, reasons[glsl->unfolded]));
    if (glsl->unfolded == UNFOLDED_UNKNOWN) {
        fault->other_tool = fault->reference->target;
        fault->rank++;
    } else if (glsl->unfolded == UNFOLDED_RIGHT) {
        // The subject's maintainers can mend none of these, so all are one finding.
        fault->tool = fault->reference->target;
        fault->rank = RANK_LOWEST;
    }
}
