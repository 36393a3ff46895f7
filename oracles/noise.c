#include "oracles/noise.h"

#include "base/text.h"

#include <string.h>

static bool is_in_copying_pass(const Outcome *outcome) {
    for (size_t index = 0; index < outcome->frame_count; index++) {
        const char *function = outcome->frames[index].function;
        if (function &&
            TEXT_CONTAINS_ANY(function, "LoopUnroller", "LoopPeeling", "ScalarReplacement"))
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
    return TEXT_CONTAINS_ANY(message, "nsupported", "t supported", "not support", "t implemented",
                             "nimplemented", "yet supported", "yet implemented", "only supported");
}

bool noise_is_declared_gap(const Outcome *tool) {
    // SPIRV-Cross refuses by this exception, which parts of its C API let through.
    if (tool->verdict == VERDICT_EXCEPTION)
        return text_equal(tool->message, "spirv_cross::CompilerError");
    return tool->verdict == VERDICT_ASSERTION && declares_gap(tool->message);
}

bool noise_relaxes_typing(const char *flags) {
    return TEXT_CONTAINS_ANY(flags, "--before-hlsl-legalization", "--relax-logical-pointer");
}

// A parser met an opcode, an enumerant or an instruction set that its grammar lacks.
static bool is_unknown_word(const char *message) {
    return text_starts_with(message, "Invalid ") &&
           TEXT_CONTAINS_ANY(message, "Invalid opcode",
                             " operand: ", "Invalid extended instruction",
                             "Invalid OpSpecConstantOp opcode", "Invalid instruction word count");
}

// Each was checked against the source of a validator that no longer enforces it.
static bool is_lifted_rule(const char *message, const char *environment) {
    if (!text_starts_with(environment, "vulkan") &&
        TEXT_CONTAINS_ANY(message, "must be explicitly laid out",
                          "Scope must be Subgroup or Device"))
        return true;
    return TEXT_CONTAINS_ANY(
        message,
        // Grammars, and the lists of what an environment allows, grow.
        "expected no more operands", "expected more operands", " is not allowed by ",
        "import version", "Operand 2 of MemoryModel requires",
        "Decorations that don't take ID parameters",
        // So do the rules' exceptions.
        "expected Aliased", "must be a result id of DebugTypeBasic",
        "Hit Object must be a memory object declaration", "Int64ImageEXT is required",
        "Derivative instructions require", "Invalid use of function result id",
        "expected Format data type", "The Result Type of OpArrayLength",
        "branches to the loop continue target", "Expected Coordinate to be int scalar or vector",
        "pointer or int or float vector or scalar type: Bitcast",
        "(OpDecorationGroup) is decorated with BuiltIn");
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

static bool output_declares(const Observation *observation, const char *extension) {
    Bytes output = observation->tool->output;
    return output.size && memmem(output.data, output.size, extension, strlen(extension));
}

// With every extension on, the translator writes what the validator does not know in full.
static bool is_ahead_of_validator(const Observation *observation, const char *message) {
    return TEXT_CONTAINS_ANY(message, "Invalid capability operand", "Invalid decoration operand",
                             "Invalid opcode", "Untyped pointers are not supported") ||
           output_declares(observation, "SPV_INTEL_masked_gather_scatter") ||
           // The extension allows any pointer type there.
           ((text_starts_with(message, "OpLifetime") || strstr(message, "operand P data type")) &&
            output_declares(observation, "SPV_KHR_untyped_pointers"));
}

// The IR asks for what SPIR-V forbids, and the module says so faithfully.
static bool is_fault_of_ir(const Observation *observation, const char *message) {
    // The operands of these builtins go into the module as they are.
    if (input_holds(observation, "__spirv_") &&
        TEXT_CONTAINS_ANY(message, "group operation", "Memory Semantics", "Scope", "scope",
                          "MemorySemantics", "OpSpecConstant:", "high-order bits"))
        return true;
    // An image is no pointer, though older IR spells it as one.
    if (input_holds(observation, "ocl_image") &&
        TEXT_CONTAINS_ANY(message, "input to be a pointer", "cannot have a null value"))
        return true;
    // The triple names a version that lacks the feature.
    if (strstr(observation->flags, "v1.") && strstr(message, " or later"))
        return true;
    return TEXT_CONTAINS_ANY(message,
                             // An address space that does not allow the access or the variable.
                             "torage class", "torage Class", "initializer are not allowed",
                             // Physical pointers in a shader.
                             "is not a logical pointer", "Logical addressing",
                             "memory object declaration", "capabilities: Addresses",
                             // Others.
                             "product of zero", "both an OpEntryPoint", "of type size_t",
                             "expected Ptr data type", "AtomicFlag", "No OpEntryPoint");
}

// The IR's verifier enforces a rule of SPIR-V that the validator does not.
static bool is_fault_of_module(const char *message) {
    return TEXT_CONTAINS_ANY(message, "applied to incompatible type", "does not allow sret",
                             "huge alignment", "only be used on alloca", "execution scope must be",
                             "localid is a vector", "must be a power of two",
                             "must be different from operand type", "cannot use 'none'",
                             "invalid format attribute", "only allowed in spirv.GlobalVariable",
                             "BallotBitCount' op operand");
}

bool noise_is_expected_output(const Observation *observation, const char *message) {
    if (observation->tool->verdict == VERDICT_BAD_OUTPUT)
        return strstr(message, "unhandled ") ||
               (observation->language == LANGUAGE_SPIRV && is_fault_of_module(message));
    if (observation->language == LANGUAGE_LLVM && is_fault_of_ir(observation, message))
        return true;
    if (text_equal(observation->target, "llvm-to-spirv") &&
        is_ahead_of_validator(observation, message))
        return true;
    if (TEXT_CONTAINS_ANY(message, "Invalid SPIR-V binary version", "max id bound"))
        return true;
    // Folding only made visible an index that was already out of bounds.
    if (text_equal(observation->target, "opt") && strstr(message, "may not have a negative value"))
        return true;
    // The default values of specialization constants need not suit each other.
    if (text_equal(observation->guilty_pass, "--freeze-spec-const"))
        return true;
    // Linking a module with itself repeats whatever must be unique.
    if (strstr(observation->flags, "--twice") && text_starts_with(message, "No two "))
        return true;
    return text_equal(observation->target, "link") && strstr(message, "No OpEntryPoint");
}

bool noise_leaves_refusal(const char *message) {
    // These say "invalid" of what the tool, or the language that it writes, does not have.
    if (TEXT_CONTAINS_ANY(message, "support", "implement", "unknown extension",
                          "InvalidBuiltinSetName", "Invalid group operation", "cannot be replaced",
                          "Invalid bit width", "InvalidBitWidth", "Invalid component",
                          "Invalid dimension", "Can't translate"))
        return false;
    return TEXT_CONTAINS_ANY(message, "Invalid", "invalid", "malformed", "Bad cast", "nullptr") &&
           !is_unknown_word(message);
}
