#include "oracles/glsl/uncompilable.h"

#include "base/text.h"
#include "oracles/glsl/cause.h"

#include <fnmatch.h>

UncompilableGlsl uncompilable_glsl_examine(const Observation *observation, GlslSource source,
                                           const Outcome *refusal) {
    GlslSource plain = glsl_without_line_directives(observation, source);
    if (!text_equal(plain.text, source.text)) {
        const Outcome *again = glsl_compile(observation, &plain);
        if (outcome_is(again, VERDICT_REJECTED)) {
            source = plain;
            refusal = again;
        }
    }
    GlslComplaint complaint = glsl_complaint(observation, &source, refusal);
    return (UncompilableGlsl){source, refusal, complaint,
                              glsl_cause_of_complaint(observation, source, &complaint)};
}

// Such text is wrong in any GLSL. What breaks one of the other rules may have no right translation.
static bool is_ill_formed(const GlslComplaint *complaint) {
    return TEXT_CONTAINS_ANY(complaint->reason, "syntax error", "undeclared identifier",
                             "redefinition", "cannot convert", "wrong operand type",
                             "no such field", "not requested");
}

// glslang takes the member of a constant buffer reference for that constant, as in Block(8ul).x.
static bool is_about_constant_address(const GlslComplaint *complaint) {
    if (strstr(complaint->reason, "can't modify a const"))
        return complaint->line[strcspn(complaint->line, "([.=")] == '(';
    return strstr(complaint->message, "reference") &&
           fnmatch("*[(]+([0-9])ul[)].*", complaint->line, FNM_EXTMATCH) == 0;
}

// glslang may be older than an extension. It wants a format on a parameter, where GLSL has none.
static bool may_be_gap_of_compiler(const GlslComplaint *complaint) {
    return TEXT_CONTAINS_ANY(complaint->reason, "extension not supported", "formats must match") ||
           is_about_constant_address(complaint);
}

void uncompilable_glsl_describe(const Observation *observation, const UncompilableGlsl *glsl,
                                Fault *fault) {
    const GlslComplaint *complaint = &glsl->complaint;
    *fault = (Fault){.kind = KIND_UNCOMPILABLE_OUTPUT,
                     .rank = glsl->cause || is_ill_formed(complaint) ? 2 : 3,
                     .complaint = glsl->refusal,
                     .reference = observation_reference(observation, ROLE_GLSL_COMPILER)};
    const char *cause = glsl->cause ? glsl->cause : glsl_complaint_shape(observation, complaint);
    TEXT_COPY(fault->signature, cause);
    TEXT_FORMAT(fault->title, "The GLSL does not compile: %s", cause);
    if (may_be_gap_of_compiler(complaint)) {
        fault->other_tool = fault->reference->target;
        fault->rank = RANK_LOWEST;
    }
    TEXT_FORMAT(fault->detail,
                "The input is valid, but glslang %s rejects its GLSL: %.1000s%s%.500s",
                fault->reference->build, complaint->message,
                *complaint->line ? "\nThe line is: " : "", complaint->line);
}

// The oracle's evidence starts with it.
const UncompilableGlsl *uncompilable_glsl_of(const Fault *fault) {
    return fault_is(fault, KIND_UNCOMPILABLE_OUTPUT) ? fault->evidence : NULL;
}
