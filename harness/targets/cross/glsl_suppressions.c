#include "harness/targets/cross/glsl_suppressions.h"

#include "base/text.h"
#include "harness/targets/cross/glsl_limits.h"
#include "oracles/glsl/uncompilable.h"
#include "oracles/wrong_code/miscompilation.h"

static bool names_no_glsl(const Observation *observation, const Fault *fault) {
    (void)observation;
    const UncompilableGlsl *glsl = uncompilable_glsl_of(fault);
    return glsl && !glsl_dialect_exists(&glsl->source);
}

const Suppression NO_SUCH_GLSL = {
    .name = "no-such-glsl",
    .target = "cross",
    .reason = "The settings name a version of GLSL that does not exist, or lacks the stage.",
    .covers = names_no_glsl,
};

static bool reaches_error_directive(const UncompilableGlsl *glsl) {
    return text_equal(glsl->complaint.token, "#error");
}

static bool declares_gap(const Observation *observation, const Fault *fault) {
    const UncompilableGlsl *glsl = uncompilable_glsl_of(fault);
    if (glsl && reaches_error_directive(glsl))
        return true;
    Bytes output = observation->tool->output;
    return (glsl || fault_is(fault, KIND_WRONG_CODE)) &&
           (bytes_hold(output, " // unimplemented ") || bytes_hold(output, "gl_BuiltIn_"));
}

const Suppression OUTPUT_DECLARES_GAP = {
    .name = "output-declares-gap",
    .target = "cross",
    .reason = "The GLSL itself says that an instruction, a built-in or an extension is missing.",
    .covers = declares_gap,
};

static bool is_opengl_flag_for_vulkan(const Observation *observation, const Fault *fault) {
    const UncompilableGlsl *glsl = uncompilable_glsl_of(fault);
    return glsl && strstr(glsl->complaint.token, "non-opaque uniforms") &&
           TEXT_CONTAINS_ANY(observation->flags, "--flatten-ubo",
                             "--glsl-emit-ubo-as-plain-uniforms");
}

const Suppression OPENGL_FLAG_FOR_VULKAN = {
    .name = "opengl-flag-for-vulkan",
    .target = "cross",
    .reason = "A flag asks for uniforms in a form that only OpenGL has, in GLSL for Vulkan.",
    .covers = is_opengl_flag_for_vulkan,
};

static bool is_over_limit(const Observation *observation, const Fault *fault) {
    (void)observation;
    const UncompilableGlsl *glsl = uncompilable_glsl_of(fault);
    return glsl &&
           (TEXT_CONTAINS_ANY(glsl->complaint.reason, "gl_Max", "too large", "name too long") ||
            text_equal(glsl->complaint.token, "layout-id value"));
}

const Suppression OVER_RESOURCE_LIMIT = {
    .name = "over-resource-limit",
    .target = "cross",
    .reason = "A binding, a location, a size or a name's length is above glslang's default limits.",
    .covers = is_over_limit,
};

static bool is_index_out_of_range(const Observation *observation, const Fault *fault) {
    const UncompilableGlsl *glsl = uncompilable_glsl_of(fault);
    // With these flags SPIRV-Cross works out indexes of its own.
    return glsl && strstr(glsl->complaint.reason, "index out of range") &&
           !TEXT_CONTAINS_ANY(observation->flags, "--flatten-");
}

const Suppression CONSTANT_INDEX_OUT_OF_RANGE = {
    .name = "constant-index-out-of-range",
    .target = "cross",
    .reason =
        "A constant index is out of range. SPIR-V leaves that undefined, and GLSL forbids it.",
    .covers = is_index_out_of_range,
};

// GLSL has rules for where these calls may stand and what they take, and SPIR-V has none.
static bool breaks_rule_of_glsl_alone(const GlslComplaint *complaint) {
    return TEXT_CONTAINS_ANY(complaint->reason, "tessellation control barrier()",
                             "InvocationInterlockARB()", "post_depth_coverage requires") ||
           (strstr(complaint->reason, "must be an interpolant") && strstr(complaint->line, "(gl_"));
}

static bool is_past_glsl(const Observation *observation, const Fault *fault) {
    const UncompilableGlsl *glsl = uncompilable_glsl_of(fault);
    return glsl && (breaks_rule_of_glsl_alone(&glsl->complaint) ||
                    module_is_past_glsl(observation->module, glsl->source.request.entry_point));
}

const Suppression PAST_GLSL = {
    .name = "past-glsl",
    .target = "cross",
    .reason = "The module has something for which no version of GLSL has a form.",
    .covers = is_past_glsl,
};

// Each of glslang's checks of the version, the profile and the API has one message.
static bool blames_dialect(const GlslComplaint *complaint) {
    return TEXT_CONTAINS_ANY(complaint->reason, "not supported for this version",
                             "not supported with this profile", "extension not supported",
                             "only allowed when ", "not supported for current targeted");
}

// What SPIRV-Cross leaves out, or cannot do without, in this dialect.
static bool lacks_feature_of_dialect(const UncompilableGlsl *glsl) {
    const GlslSource *source = &glsl->source;
    return source->request.is_es
               ? TEXT_CONTAINS_ANY(glsl->complaint.reason, "array size required",
                                   "format requires readonly or writeonly")
               : TEXT_CONTAINS_ANY(glsl->complaint.reason, "SPIR-V requires location",
                                   "layout(binding=X)");
}

static bool newest_version_cures(const Observation *observation, const UncompilableGlsl *glsl) {
    GlslSource newest = glsl->source;
    // The oldest versions have what only the compatibility profile has kept.
    newest.request.is_es &= newest.version >= 300;
    newest.version = newest.request.is_es ? 320 : 460;
    if (newest.version == glsl->source.version)
        return false;
    const char *profile = newest.request.is_es         ? " es"
                          : glsl->source.version < 140 ? " compatibility"
                                                       : "";
    newest = glsl_with_lines_replaced(
        observation, newest, "#version ",
        arena_format(observation->arena, "#version %u%s", newest.version, profile));
    const Outcome *again = glsl_compile(observation, &newest);
    return again && !strstr(again->message, glsl->complaint.message);
}

static bool is_past_chosen_glsl(const Observation *observation, const Fault *fault) {
    enum { DEFAULT_VERSION = 450 };
    const UncompilableGlsl *glsl = uncompilable_glsl_of(fault);
    if (!glsl || !glsl_dialect_exists(&glsl->source) || reaches_error_directive(glsl))
        return false;
    const GlslSource *source = &glsl->source;
    if (source->version >= DEFAULT_VERSION)
        return !source->request.is_vulkan && blames_dialect(&glsl->complaint);
    return blames_dialect(&glsl->complaint) || lacks_feature_of_dialect(glsl) ||
           newest_version_cures(observation, glsl);
}

const Suppression PAST_CHOSEN_GLSL = {
    .name = "past-chosen-glsl",
    .target = "cross",
    .reason = "The module needs a newer GLSL than the chosen one, or another profile or API.",
    .covers = is_past_chosen_glsl,
};

// A declaration is no use.
static bool uses_array(const char *glsl, const char *name) {
    static const char type[] = "float ";
    for (const char *at = glsl; (at = strstr(at, name)); at++)
        if (!text_starts_with(at - strlen(type), type))
            return true;
    return false;
}

static bool leaves_out_unused_distance(const Observation *observation, const Fault *fault) {
    const Port *port = fault->miscompilation ? &fault->miscompilation->first.port : NULL;
    if (!port || port->kind != PORT_BUILTIN ||
        fault->miscompilation->symptom != COMPARISON_NEWLY_UNDEFINED_VALUE)
        return false;
    const char *glsl = (const char *)observation->tool->output.data;
    return (port->index == SpvBuiltInClipDistance && !uses_array(glsl, "gl_ClipDistance")) ||
           (port->index == SpvBuiltInCullDistance && !uses_array(glsl, "gl_CullDistance"));
}

const Suppression UNUSED_DISTANCE = {
    .name = "unused-distance",
    .target = "cross",
    .reason = "SPIRV-Cross deliberately leaves out a clip or cull distance that only an "
              "initializer writes.",
    .covers = leaves_out_unused_distance,
};
