#include "oracles/noise.h"

#include "base/text.h"

#include <string.h>

#define CONTAINS_ANY(text, ...) text_contains_any((text), (const char *const[]){__VA_ARGS__, NULL})

static bool is_in_copying_pass(const Outcome *outcome) {
    for (size_t index = 0; index < outcome->frame_count; index++) {
        const char *function = outcome->frames[index].function;
        if (function && CONTAINS_ANY(function, "LoopUnroller", "LoopPeeling", "ScalarReplacement"))
            return true;
    }
    return false;
}

bool noise_is_exhaustion(const Observation *observation) {
    const Outcome *tool = observation->tool;
    if (tool->verdict == VERDICT_ACCEPTED || !text_equal(observation->target, "opt"))
        return false;
    if (strstr(tool->message, "ID overflow") || strstr(tool->log, "ID overflow"))
        return true;
    return (tool->verdict == VERDICT_TIMEOUT || tool->verdict == VERDICT_OUT_OF_MEMORY) &&
           is_in_copying_pass(tool);
}

static bool declares_gap(const char *message) {
    return CONTAINS_ANY(message, "nsupported", "t supported", "not support", "t implemented",
                        "nimplemented", "yet supported", "yet implemented", "only supported");
}

bool noise_is_declared_gap(const Outcome *tool) {
    // SPIRV-Cross refuses by this exception, which parts of its C API let through.
    if (tool->verdict == VERDICT_EXCEPTION)
        return text_equal(tool->message, "spirv_cross::CompilerError");
    return tool->verdict == VERDICT_ASSERTION && declares_gap(tool->message);
}

bool noise_relaxes_typing(const char *flags) {
    return CONTAINS_ANY(flags, "--before-hlsl-legalization", "--relax-logical-pointer");
}

// A parser met an opcode, an enumerant or an instruction set that its grammar lacks.
static bool is_unknown_word(const char *message) {
    return text_starts_with(message, "Invalid ") &&
           CONTAINS_ANY(message, "Invalid opcode", " operand: ", "Invalid extended instruction",
                        "Invalid OpSpecConstantOp opcode", "Invalid instruction word count");
}

// Each was checked against the source of a validator that no longer enforces it.
static bool is_lifted_rule(const char *message, const char *environment) {
    if (!text_starts_with(environment, "vulkan") &&
        CONTAINS_ANY(message, "must be explicitly laid out", "Scope must be Subgroup or Device"))
        return true;
    return CONTAINS_ANY(message,
                        // Grammars, and the lists of what an environment allows, grow.
                        "expected no more operands", "expected more operands",
                        " is not allowed by ", "import version",
                        "Operand 2 of MemoryModel requires",
                        "Decorations that don't take ID parameters",
                        // So do the rules' exceptions.
                        "expected Aliased", "Hit Object must be a memory object declaration",
                        "Int64ImageEXT is required", "Derivative instructions require",
                        "Invalid use of function result id", "expected Format data type",
                        "The Result Type of OpArrayLength", "branches to the loop continue target",
                        "Expected Coordinate to be int scalar or vector",
                        "pointer or int or float vector or scalar type: Bitcast",
                        "(OpDecorationGroup) is decorated with BuiltIn");
}

static bool input_holds(const Observation *observation, const char *text) {
    return memmem(observation->input.data, observation->input.size, text, strlen(text)) != NULL;
}

// Validators have the grammar of Intel's extensions, and few of their rules.
static bool uses_unchecked_extension(const Observation *observation) {
    return input_holds(observation, "SPV_INTEL_");
}

bool noise_is_outdated_rejection(const Observation *observation, const char *message) {
    return observation->peer.is_outdated || is_unknown_word(message) ||
           is_lifted_rule(message, observation->environment) ||
           uses_unchecked_extension(observation);
}

bool noise_doubts_validity(const Observation *observation) {
    // A function with such a name becomes an intrinsic, whose type is not the module's to choose.
    return observation->language == LANGUAGE_SPIRV &&
           (uses_unchecked_extension(observation) || input_holds(observation, "llvm."));
}

bool noise_blames_any_pass(const Observation *observation, const char *message) {
    // The optimizer's writer puts DebugNoLine where only OpNoLine may stand.
    if (input_holds(observation, "NonSemantic.Shader.DebugInfo") &&
        CONTAINS_ANY(message, "DebugNoLine", "All OpVariable instructions"))
        return true;
    // A null or undefined pointer may reach a load through OpPhi or OpSelect, but not directly.
    return strstr(message, "is not a logical pointer") != NULL;
}

static bool output_declares(const Observation *observation, const char *extension) {
    Bytes output = observation->tool->output;
    return output.size && memmem(output.data, output.size, extension, strlen(extension));
}

// With every extension on, the translator writes what the validator does not know in full.
static bool is_ahead_of_validator(const Observation *observation, const char *message) {
    return CONTAINS_ANY(message, "Invalid capability operand", "Invalid decoration operand",
                        "Invalid opcode", "Untyped pointers are not supported") ||
           output_declares(observation, "SPV_INTEL_masked_gather_scatter") ||
           // The extension allows any pointer type there.
           ((text_starts_with(message, "OpLifetime") || strstr(message, "operand P data type")) &&
            output_declares(observation, "SPV_KHR_untyped_pointers"));
}

bool noise_is_expected_output(const Observation *observation, const char *message) {
    if (text_equal(observation->target, "llvm-to-spirv") &&
        is_ahead_of_validator(observation, message))
        return true;
    if (CONTAINS_ANY(message, "Invalid SPIR-V binary version", "max id bound"))
        return true;
    // Folding only made visible an index that was already out of bounds.
    if (text_equal(observation->target, "opt") && strstr(message, "may not have a negative value"))
        return true;
    // Linking a module with itself repeats whatever must be unique.
    if (strstr(observation->flags, "--twice") && text_starts_with(message, "No two "))
        return true;
    return text_equal(observation->target, "link") && strstr(message, "No OpEntryPoint");
}

bool noise_leaves_refusal(const char *message) {
    // These say "invalid" of what the tool, or the language that it writes, does not have.
    if (CONTAINS_ANY(message, "support", "implement", "unknown extension", "InvalidBuiltinSetName",
                     "Invalid group operation", "cannot be replaced", "Invalid bit width",
                     "InvalidBitWidth"))
        return false;
    return CONTAINS_ANY(message, "Invalid", "invalid", "malformed", "Bad cast", "nullptr") &&
           !is_unknown_word(message);
}
