#include "oracles/glsl/source.h"

#include "base/text.h"
#include "oracles/glsl/sampler.h"

#include <stdlib.h>

#define VERSION_DIRECTIVE "#version "

bool observation_has_glsl(const Observation *observation) {
    return observation->profile->glsl_request && observation->input_validity == VALIDITY_VALID &&
           observation->tool->verdict == VERDICT_ACCEPTED &&
           bytes_start_with(observation->tool->output, VERSION_DIRECTIVE);
}

GlslSource glsl_source(const Observation *observation) {
    GlslSource source = {.text = (const char *)observation->tool->output.data};
    observation->profile->glsl_request(observation, &source.request);
    if (source.request.entry_point)
        source.stage = glsl_stage_of(instruction_operand(source.request.entry_point, 0));
    source.version = (unsigned)strtoul(source.text + strlen(VERSION_DIRECTIVE), NULL, 10);
    return source;
}

static bool is_among(unsigned version, Words versions) {
    for (size_t i = 0; i < versions.count; i++)
        if (versions.data[i] == version)
            return true;
    return false;
}

bool glsl_dialect_exists(const GlslSource *source) {
    enum { FIRST_FOR_VULKAN = 140, FIRST_ES_FOR_VULKAN = 310 };
    const GlslStage *stage = source->stage;
    unsigned version = source->version;
    bool is_vulkan = source->request.is_vulkan;
    if (!stage)
        return false;
    if (source->request.is_es)
        return is_among(version, WORDS(100, 300, 310, 320)) && version >= stage->first_es_version &&
               (!is_vulkan || version >= FIRST_ES_FOR_VULKAN);
    return is_among(version,
                    WORDS(110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460)) &&
           version >= stage->first_version && (!is_vulkan || version >= FIRST_FOR_VULKAN);
}

static const char *environment_of(const GlslSource *source) {
    return source->request.is_vulkan ? GLSL_VULKAN : "";
}

const Outcome *glsl_compile(const Observation *observation, const GlslSource *source) {
    ReferenceTool *compiler = observation_reference(observation, ROLE_GLSL_COMPILER);
    const Outcome *outcome =
        compiler->run(compiler, &(ReferenceRequest){.input = bytes_of_text(source->text),
                                                    .environment = environment_of(source),
                                                    .flags = source->stage->name});
    bool has_verdict =
        outcome_is(outcome, VERDICT_ACCEPTED) || outcome_is(outcome, VERDICT_REJECTED);
    if (observation->may_sample)
        glsl_sampler_charge(observation->glsl_sampler, source, has_verdict);
    if (outcome && !has_verdict)
        fail(observation->problem, "%s@%s gave no verdict on the GLSL: %s %s", compiler->target,
             compiler->build, verdict_name(outcome->verdict), outcome->message);
    return has_verdict ? outcome : NULL;
}

void plan_glsl_compilation(StockPlan *plan, const Observation *observation,
                           const GlslSource *source, const Outcome *outcome) {
    plan_step(plan, (PlannedStep){.tool = observation_reference(observation, ROLE_GLSL_COMPILER),
                                  .outcome = outcome,
                                  .environment = environment_of(source),
                                  .flags = source->stage->name,
                                  .reads_output = true,
                                  .remark = outcome->verdict == VERDICT_ACCEPTED ? NULL : "fails"});
}

GlslSource glsl_with_lines_replaced(const Observation *observation, GlslSource source,
                                    const char *prefix, const char *replacement) {
    Buffer text = {0};
    for (const char *line = source.text; *line; line = text_next_line(line)) {
        if (text_starts_with(line, prefix))
            buffer_printf(&text, "%s\n", replacement);
        else
            buffer_append(&text, line, (size_t)(text_next_line(line) - line));
    }
    source.text = arena_format(observation->arena, "%s", buffer_text(&text));
    buffer_free(&text);
    return source;
}

GlslSource glsl_without_line_directives(const Observation *observation, GlslSource source) {
    return glsl_with_lines_replaced(observation, source, "#line ", "");
}
