#include "oracles/glsl/uncompilable.h"

#include "base/text.h"

#define LINE_DIRECTIVE "#line "

UncompilableGlsl uncompilable_glsl_examine(const Observation *observation, GlslSource source,
                                           const Outcome *refusal) {
    // With these directives the compiler counts the lines of another file.
    if (strstr(source.text, "\n" LINE_DIRECTIVE)) {
        GlslSource plain = glsl_with_lines_replaced(observation, source, LINE_DIRECTIVE, "");
        const Outcome *again = glsl_compile(observation, &plain);
        if (outcome_is(again, VERDICT_REJECTED)) {
            source = plain;
            refusal = again;
        }
    }
    return (UncompilableGlsl){source, refusal, glsl_complaint(observation, &source, refusal)};
}

// Such text is wrong in any GLSL. What breaks one of the other rules may have no right translation.
static bool is_ill_formed(const GlslComplaint *complaint) {
    return TEXT_CONTAINS_ANY(complaint->reason, "syntax error", "undeclared identifier",
                             "redefinition", "cannot convert", "wrong operand type",
                             "no such field", "not requested");
}

void uncompilable_glsl_describe(const Observation *observation, const UncompilableGlsl *glsl,
                                Fault *fault) {
    const GlslComplaint *complaint = &glsl->complaint;
    *fault = (Fault){.kind = KIND_UNCOMPILABLE_OUTPUT,
                     .rank = is_ill_formed(complaint) ? 2 : 3,
                     .complaint = glsl->refusal,
                     .reference = observation_reference(observation, ROLE_GLSL_COMPILER)};
    TEXT_COPY(fault->signature, glsl_complaint_shape(observation, complaint));
    TEXT_FORMAT(fault->title, "The GLSL does not compile %s",
                glsl_complaint_headline(observation, complaint));
    TEXT_FORMAT(fault->detail,
                "The input is valid, but glslang %s rejects its GLSL: %.1000s%s%.500s",
                fault->reference->build, complaint->message,
                *complaint->line ? "\nThe line is: " : "", complaint->line);
}

// The oracle's evidence starts with it.
const UncompilableGlsl *uncompilable_glsl_of(const Fault *fault) {
    return fault_is(fault, KIND_UNCOMPILABLE_OUTPUT) ? fault->evidence : NULL;
}
